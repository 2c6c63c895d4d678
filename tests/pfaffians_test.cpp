#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/checker.hpp"
#include "support/helpers.hpp"

namespace tilecount::test {
namespace {

// Each new vertex goes into a random triangle. Then edges are dropped or doubled.
Board random_planar_graph(Random& random, std::uint32_t size) {
  std::vector<std::array<std::uint32_t, 3>> faces{{0, 1, 2}, {0, 1, 2}};
  std::vector<std::array<std::uint32_t, 2>> edges{{0, 1}, {1, 2}, {2, 0}};
  for (std::uint32_t vertex = 3; vertex < size; ++vertex) {
    const std::size_t face =
        random.between(random.chance(0.8) ? faces.size() - 2 : 0, faces.size() - 1);
    const auto [a, b, c] = faces[face];
    faces[face] = {a, b, vertex};
    faces.insert(faces.end(), {{b, c, vertex}, {c, a, vertex}});
    edges.insert(edges.end(), {{a, vertex}, {vertex, b}, {c, vertex}});
  }
  EdgeList graph{std::vector<std::string>(size)};
  for (const auto& edge : edges)
    graph.edges.insert(graph.edges.end(), random.pick<std::size_t>({0, 1, 1, 1, 1, 2}), edge);
  return Board::of_graph(graph);
}

Board random_surface(Random& random, std::uint64_t longest) {
  const Grid grid = random.pick<Grid>({Grid::square, Grid::square, Grid::triangle, Grid::hexagon});
  Board board =
      Board::of_figure(Figure::box, {random.between(1, longest), random.between(1, longest)}, grid);
  board.set_wrap(grid == Grid::square
                     ? random.pick<Wrap>({Wrap::cylinder, Wrap::torus, Wrap::moebius, Wrap::klein})
                     : random.pick<Wrap>({Wrap::none, Wrap::cylinder, Wrap::torus}));
  for (std::uint64_t holes = random.between(0, 4);
       board.area() > 2 && (holes > 0 || board.area() % 2 != 0); holes -= holes > 0 ? 1 : 0)
    board.block(random.pick(cells_of(board)));
  return board;
}

Board random_dimer_board(Random& random, std::uint64_t longest) {
  return random.chance(0.3)
             ? random_planar_graph(
                   random, static_cast<std::uint32_t>(2 * random.between(2, longest * longest / 2)))
             : random_surface(random, longest);
}

TEST(Pfaffians, EqualTheSweepOnEveryMachineAndForEveryModulus) {
  Random random(1);
  int with_tilings = 0;
  for (int round = 0; round < rounds(300); ++round) {
    const TilingProblem problem{random_dimer_board(random, 8)};
    const Integer expected = count_with("frontier", problem);
    with_tilings += expected > 0 ? 1 : 0;
    ASSERT_EQ(count_with("pfaffian", problem), expected) << "round " << round;
    for (Options options : every_machine()) {
      const std::uint64_t modulus =
          random.chance(0.3) ? random.pick<std::uint64_t>({16, 25, 27, 49, 625}) : random.modulus();
      options.modulus = modulus;
      ASSERT_EQ(count_with("pfaffian", problem, options), modulo(expected, modulus))
          << "round " << round << " modulo " << modulus;
    }
  }
  EXPECT_GT(with_tilings, rounds(300) / 2);
}

TEST(Pfaffians, CountSymmetricTilings) {
  for (const char* board : {"8x8", "6x9", "7x10", "aztec:4", "hexagon:3", "hexagon:2,4,4"}) {
    const TilingProblem problem{.board = parse_board(board), .up_to_symmetry = true};
    EXPECT_EQ(count_with("pfaffian", problem), count_with("frontier", problem)) << board;
  }
}

TEST(Pfaffians, DeclineAGraphThatIsNotPlanar) {
  EXPECT_ERROR(bad_input, count_with("pfaffian", problem_of("3x3x4")), "does not apply");
}

TEST(Pfaffians, OddsEqualThoseOfTheSweep) {
  Random random(2);
  for (int round = 0; round < rounds(60); ++round) {
    const TilingProblem problem{random_dimer_board(random, 6)};
    const Odds expected = odds(problem, Precision::exact, {.method = "frontier"});
    const Odds found = odds(problem, Precision::exact, {.method = "pfaffian"});
    ASSERT_TRUE(
        std::ranges::equal(found.chances, expected.chances, {}, &Chance::exact, &Chance::exact))
        << "round " << round;
  }
}

void expect_uniform_samples(const TilingProblem& problem, const char* method) {
  const std::uint64_t kinds = count_with("frontier", problem).get_ui();
  std::map<Tiling, int> counts;
  sample(problem, {20 * kinds, 1}, [&](const Tiling& tiling) { ++counts[tiling]; },
         {.method = method});
  EXPECT_EQ(counts.size(), kinds) << drawn(problem.board);
  EXPECT_TRUE(looks_uniform(counts, kinds)) << drawn(problem.board);
}

TEST(Pfaffians, SamplesAreUniform) {
  for (const Wrap wrap : {Wrap::cylinder, Wrap::torus, Wrap::moebius, Wrap::klein})
    expect_uniform_samples({parse_board("3x5").set_wrap(wrap).block({1, 1})}, "pfaffian");
  expect_uniform_samples({parse_board("4x4", Grid::hexagon)}, "pfaffian");
}

TEST(Formula, SamplesOfHexagonsAreUniform) {
  for (const char* board :
       {"hexagon:2", "hexagon:3", "hexagon:1,2,4", "hexagon:4,2,2", "hexagon:2,3,2"})
    expect_uniform_samples({parse_board(board)}, "formula");
}

TEST(Formula, EqualsThePfaffianOnCylindersToriAndHexagons) {
  Random random(3);
  for (int round = 0; round < rounds(150); ++round) {
    TilingProblem problem{Board::rectangle(random.between(1, 20), random.between(1, 20))};
    problem.board.set_wrap(random.pick<Wrap>({Wrap::cylinder, Wrap::torus}));
    if (random.chance(0.3))
      problem.board = Board::of_figure(
          Figure::hexagon, {random.between(1, 9), random.between(0, 9), random.between(0, 9)});
    const Integer expected = count_with("pfaffian", problem);
    const std::uint64_t modulus = std::min<std::uint64_t>(random.modulus(), 1ULL << 62);
    ASSERT_EQ(count_with("formula", problem), expected) << "round " << round;
    ASSERT_EQ(count_with("formula", problem, {.modulus = modulus}), modulo(expected, modulus))
        << "round " << round;
  }
}

TEST(Blossoms, FindAMatchingJustIfThereIsOne) {
  Random random(4);
  for (int round = 0; round < rounds(200); ++round) {
    const std::uint64_t size = 2 * random.between(1, 14);
    EdgeList graph{std::vector<std::string>(size)};
    while (graph.edges.size() < 2 * size - 2) {
      const auto one = static_cast<std::uint32_t>(random.between(1, size - 1));
      graph.edges.push_back({one, static_cast<std::uint32_t>(random.between(0, one - 1))});
    }
    const TilingProblem problem{Board::of_graph(graph)};
    std::set<Cell> covered;
    for (const PlacedTile& edge : solve(problem).tiling.value_or(Tiling()))
      covered.insert(edge.cells.begin(), edge.cells.end());
    ASSERT_EQ(covered.size(), count_with("frontier", problem) > 0 ? size : 0) << "round " << round;
  }
}

}  // namespace
}  // namespace tilecount::test
