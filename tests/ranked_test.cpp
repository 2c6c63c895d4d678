// Rules on boards too large for an oracle: the dense, the sparse and the compiled sweep agree.

#include <gtest/gtest.h>

#include <fmt/format.h>

#include "support/random_problem.hpp"
#include "support/random_rules.hpp"

namespace tilecount::test {
namespace {

TilingProblem any_rule_on(const Board& board, Random& random) {
  const std::uint64_t kind =
      board.grid() == Grid::square && board.wrap() <= Wrap::torus ? random.between(0, 5) : 0;
  if (kind < 3) return random_symbols(board, random);
  if (kind == 3) return random_wang_tiles(board, random);
  if (kind == 4) return random_ruled_tiles(board, random);
  TilingProblem problem{board, parse_tiles(random.chance(0.5) ? "bars" : "rectangles")};
  problem.rules.tatami = random.chance(0.3);
  return problem;
}

TEST(Ranked, AgreesWithTheFrontierUnderRandomRules) {
  Random random(1711);
  for (int round = 0; round < rounds(60); ++round) {
    Board board = random.board({random.between(4, 7), random.between(4, 5)},
                               random.pick<double>({0, 0, 0.08}));
    board.set_grid(random.pick<Grid>({Grid::square, Grid::square, Grid::square, Grid::hexagon}));
    TilingProblem problem = any_rule_on(board, random);
    const std::string name = problem.tiles[0].cells.empty() ? "tiles" : problem.tiles.back().name;
    if (random.chance(0.4)) problem.tile_weights = {{name, random_weight(random, true)}};
    if (random.chance(0.25)) problem.most = name;
    SCOPED_TRACE(with_its_rules(problem));
    Options options = random.pick(every_machine({.method = "ranked"}));
    if (problem.tile_weights.empty() && random.chance(0.5)) options.modulus = random.modulus();
    const Count found = count(problem, options);
    const Count expected = count(problem, {.modulus = options.modulus, .method = "frontier"});
    EXPECT_EQ(std::tie(found.value, found.denominator, found.best),
              std::tie(expected.value, expected.denominator, expected.best));
  }
}

TEST(Ranked, CountsPlainTilesToo) {
  Random random(1712);
  for (int round = 0; round < rounds(60); ++round) {
    TilingProblem problem = random_problem(random);
    for (Tile& tile : problem.tiles) tile.copies = {0, {}};
    SCOPED_TRACE(described(problem));
    EXPECT_EQ(count_with("ranked", problem), count_with("frontier", problem));
  }
}

TEST(Ranked, SweepsHalfOfALargeTableOnEveryMachine) {
  TilingProblem problem{Board::rectangle(21, 21), parse_symbols("0,1")};
  problem.rules.apart = {{"1"}};
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "half", explain(problem).why);
  const Integer expected = count_with("frontier", problem, {.modulus = 1'000'000'007});
  for (const Options& options : every_machine({.modulus = 1'000'000'007}))
    EXPECT_EQ(count_with("ranked", problem, options), expected);
}

TEST(Ranked, GivesPublishedCounts) {
  // OEIS A182275 and A254127.
  EXPECT_EQ(count_with("ranked", problem_of("10x10", "rectangles")),
            Integer("15657867573050419014814618149422562"));
  EXPECT_EQ(count_with("ranked", problem_of("10x10", "bars")),
            Integer("2384351527902618144856749327661056"));
}

TEST(RuledStrips, AgreeWithTheFrontier) {
  Random random(1713);
  for (int round = 0; round < rounds(80); ++round) {
    const std::uint64_t breadth = random.between(1, 3);
    const std::uint64_t length = random.between(64, 70);
    const bool is_upright = random.chance(0.5);
    const auto grid =
        random.pick<Grid>({Grid::square, Grid::square, Grid::square, Grid::king, Grid::hexagon});
    Board board = Board::of_figure(
        Figure::box, {is_upright ? length : breadth, is_upright ? breadth : length}, grid);
    if (breadth < 3)
      board.set_wrap(random.pick<Wrap>({Wrap::none, Wrap::cylinder, Wrap::torus,
                                        grid == Grid::hexagon ? Wrap::none : Wrap::moebius}));
    if (random.chance(0.3)) board.block({0, 0});
    TilingProblem problem = any_rule_on(board, random);
    problem.up_to_symmetry = board.wrap() == Wrap::none && breadth < 3 && random.chance(0.3);
    SCOPED_TRACE(with_its_rules(problem));
    EXPECT_EQ(count_with("strip", problem), count_with("frontier", problem));
  }
}

TEST(RuledStrips, LayersOfAGraphAgreeWithTheFrontier) {
  Random random(1714);
  for (int round = 0; round < rounds(20); ++round) {
    const Board graph = Board::of_graph(
        parse_graph(random.pick<std::string>({"a b\nb c\nc a", "a b\nb c\nb d", "a"})));
    TilingProblem problem = random_symbols(graph.stacked(random.between(40, 43)), random);
    if (random.chance(0.3))
      problem = {.board = problem.board,
                 .tiles = parse_tiles("monomino,domino"),
                 .rules = {.apart = {{"domino"}}}};
    SCOPED_TRACE(with_its_rules(problem));
    EXPECT_EQ(count_with("strip", problem), count_with("frontier", problem));
  }
}

}  // namespace
}  // namespace tilecount::test
