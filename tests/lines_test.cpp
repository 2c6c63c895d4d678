// Lines against a trial of every set of edges.

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "support/line_oracle.hpp"

namespace tilecount::test {
namespace {

std::map<std::size_t, Fraction> sums_by_edges(const std::vector<WeighedEdges>& ways) {
  std::map<std::size_t, Fraction> sums;
  for (const auto& [edges, weight] : ways) sums[edges.size()] += weight;
  return sums;
}

// Those that are shown: the best, if that is asked for, and none of weight 0.
std::vector<WeighedEdges> ways_to_show(const TilingProblem& problem) {
  std::vector<WeighedEdges> ways = lines_by_trial(problem);
  const std::map<std::size_t, Fraction> sums = sums_by_edges(ways);
  std::erase_if(ways, [&](const WeighedEdges& way) {
    return way.weight == 0 || (problem.most && way.edges.size() < sums.rbegin()->first) ||
           (problem.fewest && way.edges.size() > sums.begin()->first);
  });
  return ways;
}

void perhaps_seek_the_best(TilingProblem& problem, Random& random) {
  if (random.chance(0.25)) (random.chance(0.5) ? problem.most : problem.fewest) = "edges";
}

TEST(LineCounts, EqualThoseOfATrial) {
  Random random(1801);
  for (int round = 0; round < rounds(700); ++round) {
    const TilingProblem problem = random_line_problem(random);
    SCOPED_TRACE(with_its_lines(problem));
    const Integer expected = static_cast<long>(lines_by_trial(problem).size());
    EXPECT_EQ(count_with("mates", problem), expected);
    EXPECT_EQ(count(problem, {.check = true}).value, expected);
    const std::uint64_t modulus = random.modulus();
    EXPECT_EQ(count(problem, {.modulus = modulus}).value, modulo(expected, modulus));
  }
}

TEST(LineCounts, WithWeightsAndByEdgesEqualThoseOfATrial) {
  Random random(1802);
  for (int round = 0; round < rounds(700); ++round) {
    TilingProblem problem = random_line_problem(random);
    if (random.chance(0.7)) add_random_edge_weights(problem, random, true);
    SCOPED_TRACE(with_its_lines(problem));
    const Options options{.method = random.pick<std::string>({"", "mates"}),
                          .check = random.chance(0.3)};
    std::map<std::size_t, Fraction> sums = sums_by_edges(lines_by_trial(problem));
    const bool has_ways = !sums.empty();
    if (!has_ways) sums[0] = 0;
    Fraction total;
    for (const auto& [edges, sum] : sums) total += sum;
    const Count all = count(problem, options);
    EXPECT_EQ(Fraction(all.value, all.denominator), total);

    const bool seeks_most = random.chance(0.5);
    TilingProblem narrowed = problem;
    (seeks_most ? narrowed.most : narrowed.fewest) = "edges";
    const Count best = count(narrowed, options);
    const auto [edges, sum] = seeks_most ? *sums.rbegin() : *sums.begin();
    EXPECT_EQ(best.best, Integer(edges));
    EXPECT_EQ(Fraction(best.value, best.denominator), sum);

    const CountsByCopies by_edges = count_by(problem, "edges", options);
    ASSERT_EQ(by_edges.values.size(), sums.rbegin()->first + 1);
    for (std::size_t k = 0; k < by_edges.values.size(); ++k)
      EXPECT_EQ(by_edges.values[k], sums[k] * by_edges.denominator) << k;
  }
}

TEST(LineWays, AreListedAsByATrial) {
  Random random(1803);
  for (int round = 0; round < rounds(500); ++round) {
    TilingProblem problem = random_line_problem(random);
    if (random.chance(0.3)) add_random_edge_weights(problem, random, false);
    perhaps_seek_the_best(problem, random);
    SCOPED_TRACE(with_its_lines(problem));
    std::multiset<EdgeSet> expected;
    for (const WeighedEdges& way : ways_to_show(problem)) expected.insert(way.edges);
    const Options options{.method = random.pick<std::string>({"", "", "mates"})};
    std::multiset<EdgeSet> listed;
    const Solutions<Tiling> next = solutions(problem, options);
    while (const std::optional<Tiling> way = next()) listed.insert(edge_set_of(*way));
    EXPECT_EQ(listed, expected);
    const TilingSolution one = solve(problem, options);
    EXPECT_EQ(one.notes.empty(), !expected.empty());
    EXPECT_TRUE(one.tiling ? expected.contains(edge_set_of(*one.tiling)) : expected.empty());
  }
}

TEST(LineWays, HaveTheOddsOfATrial) {
  Random random(1804);
  for (int round = 0; round < rounds(400); ++round) {
    TilingProblem problem = random_line_problem(random);
    if (random.chance(0.5)) add_random_edge_weights(problem, random, false);
    perhaps_seek_the_best(problem, random);
    const bool asks_kirchhoff = problem.lines.value().kind == Lines::Kind::tree &&
                                problem.board.area() > 1 && !problem.most && !problem.fewest;
    SCOPED_TRACE(with_its_lines(problem));
    Fraction total;
    std::map<CellPair, Fraction> expected;
    for (const auto& [edges, weight] : ways_to_show(problem)) {
      total += weight;
      for (const CellPair& edge : edges) expected[edge] += weight;
    }
    const Odds found =
        odds(problem, Precision::exact, {.method = asks_kirchhoff ? "kirchhoff" : ""});
    ASSERT_EQ(found.has_ways, total != 0);
    for (const Chance& chance : found.chances)
      expected[edge_set_of({chance}).front()] -= chance.exact.value() * total;
    for (const auto& [edge, rest] : expected) EXPECT_EQ(rest, 0);
  }
}

void expect_lines_drawn_by_weight(const TilingProblem& problem, const std::string& method) {
  SCOPED_TRACE(with_its_lines(problem) + " by " + method);
  constexpr int draws = 6000;
  std::map<EdgeSet, double> shares;
  double total = 0;
  for (const auto& [edges, weight] : ways_to_show(problem)) {
    shares[edges] += weight.get_d();
    total += weight.get_d();
  }
  std::map<EdgeSet, int> seen;
  sample(problem, {draws, 18}, [&](const Tiling& way) { ++seen[edge_set_of(way)]; },
         {.method = method});
  double chi_squared = 0;
  for (const auto& [edges, share] : shares)
    chi_squared += std::pow(seen[edges] - draws * share / total, 2) / (draws * share / total);
  EXPECT_EQ(seen.size(), shares.size());
  const auto freedom = static_cast<double>(shares.size() - 1);
  ASSERT_GE(freedom, 5);
  EXPECT_LT(chi_squared, freedom + 4 * std::sqrt(2 * freedom));
}

TEST(LineWays, PassAChiSquaredTest) {
  using enum Lines::Kind;
  TilingProblem problem = problem_of("3x3");
  for (const bool is_weighted : {false, true}) {
    if (is_weighted) {
      problem.tile_weights = {{"edges", {2, 3}}};
      problem.placement_weights = parse_weights("edge 1,1 1,2 3\nedge 2,2 3,2 1/2", problem.board);
    }
    for (const Lines& lines : {Lines{path, {{0, 0}, {2, 2}}}, Lines{path, {{1, 1}}},
                               Lines{path, {}, true}, Lines{cycle}, Lines{cycles}, Lines{tree}}) {
      problem.lines = lines;
      expect_lines_drawn_by_weight(problem, "mates");
    }
    expect_lines_drawn_by_weight(problem, "kirchhoff");
  }
  TilingProblem graph{Board::of_graph(parse_graph("a b 2\nb c 3\nc a 1/2\nc d\nc d\nd a 5\n"))};
  graph.lines = {tree};
  expect_lines_drawn_by_weight(graph, "kirchhoff");
  graph.lines = {forest};
  expect_lines_drawn_by_weight(graph, "mates");
}

// Of a board of squares with no seam.
std::size_t orbits_by_trial(const TilingProblem& problem) {
  const std::vector<Cell> cells = cells_of(problem.board);
  const std::vector<Cell>& ends = problem.lines.value().ends;
  std::set<EdgeSet> least_images;
  for (const WeighedEdges& way : lines_by_trial(problem)) {
    EdgeSet least = way.edges;
    for (int turn = 0; turn < 8; ++turn) {
      const auto turned = [&](const Cell& cell) {
        const Cell flipped{(turn & 1) != 0 ? -cell.row : cell.row,
                           (turn & 2) != 0 ? -cell.column : cell.column};
        return turn < 4 ? flipped : Cell{flipped.column, flipped.row};
      };
      if (cells.empty()) continue;
      const Cell shift = cells.front() - turned(std::ranges::min(cells, {}, turned));
      const auto image = [&](const Cell& cell) { return turned(cell) + shift; };
      if (!std::ranges::is_permutation(cells, cells, {}, image) ||
          !std::ranges::is_permutation(ends, ends, {}, image))
        continue;
      Tiling moved;
      for (const auto& [one, other] : way.edges) moved.push_back({"", {image(one), image(other)}});
      least = std::min(least, edge_set_of(moved));
    }
    least_images.insert(least);
  }
  return least_images.size();
}

TEST(LineCounts, UpToSymmetryEqualTheOrbitsThatAreListed) {
  Random random(1805);
  for (int round = 0; round < rounds(500); ++round) {
    TilingProblem problem = random_line_problem(random);
    const Board& board = problem.board;
    if (board.graph() != nullptr) continue;
    problem.up_to_symmetry = true;
    perhaps_seek_the_best(problem, random);
    SCOPED_TRACE(with_its_lines(problem));
    unsigned long listed = 0;
    for (const Solutions<Tiling> next = solutions(problem); next();) ++listed;
    EXPECT_EQ(count(problem).value, listed);
    const bool has_squares = board.grid() != Grid::triangle && board.grid() != Grid::hexagon;
    if (has_squares && board.is_flat() && board.wrap() == Wrap::none && !problem.most &&
        !problem.fewest) {
      EXPECT_EQ(orbits_by_trial(problem), listed);
    }
  }
}

TEST(LineCounts, AreRefusedWithWhatOnlyTilesTake) {
  TilingProblem problem = problem_of("4x4", "L3");
  problem.lines = {Lines::Kind::path};
  EXPECT_ERROR(bad_input, count(problem), "--lines does not go with --tiles");
  problem.tiles = TilingProblem().tiles;
  problem.lines = {Lines::Kind::path, {{4, 0}}};
  EXPECT_ERROR(bad_input, solve(problem), "--end 5,1 is no cell of the 4x4 board");
  problem.lines = {Lines::Kind::path, {{0, 0}, {1, 1}, {2, 2}}};
  EXPECT_ERROR(bad_input, odds(problem), "--end is given 3 times");
}

}  // namespace
}  // namespace tilecount::test
