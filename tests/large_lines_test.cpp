// Lines on boards too large for a trial: each fast method agrees with the sweep over mates.

#include <gtest/gtest.h>

#include <fmt/format.h>

#include <map>

#include "support/line_oracle.hpp"
#include "support/random_problem.hpp"

namespace tilecount::test {
namespace {

void expect_as_by_mates(const TilingProblem& problem, const Options& options) {
  const Count found = count(problem, options);
  const Count expected = count(problem, {.modulus = options.modulus, .method = "mates"});
  EXPECT_EQ(std::tie(found.value, found.denominator, found.best),
            std::tie(expected.value, expected.denominator, expected.best));
}

TEST(Motzkin, AgreesWithMatesOnEveryMachine) {
  Random random(1811);
  for (int round = 0; round < rounds(250); ++round) {
    const bool has_triangles = random.chance(0.15);
    TilingProblem problem{random.board({random.between(2, 8), 2 * random.between(1, 4)},
                                       random.pick<double>({0, 0.05, 0.2}))};
    if (has_triangles) problem.board.set_grid(Grid::triangle);
    problem.lines = random_lines(problem.board, random);
    if (problem.lines->kind >= Lines::Kind::tree || problem.board.area() < 2) continue;
    Options options = random.pick(every_machine({.method = "motzkin"}));
    if (random.chance(0.3)) {
      add_random_edge_weights(problem, random, true);
    } else if (random.chance(0.6)) {
      options.modulus = random.modulus();
    }
    SCOPED_TRACE(with_its_lines(problem));
    if (random.chance(0.2) && problem.board.area() <= 36) {
      EXPECT_EQ(count_by(problem, "edges", options).values,
                count_by(problem, "edges", {.modulus = options.modulus, .method = "mates"}).values);
      continue;
    }
    if (random.chance(0.3)) (random.chance(0.5) ? problem.most : problem.fewest) = "edges";
    expect_as_by_mates(problem, options);
  }
}

// OEIS A007764 and A003763. These tables are shared among threads, in several passes a row.
TEST(Motzkin, GivesPublishedCounts) {
  TilingProblem paths = problem_of("13x13");
  paths.lines = {Lines::Kind::path, {{0, 0}, {12, 12}}};
  for (const Options& options : every_machine({.method = "motzkin"}))
    EXPECT_EQ(count(paths, options).value, Integer("64528039343270018963357185158482118"));
  TilingProblem cycles = problem_of("14x14");
  cycles.lines = {Lines::Kind::cycle, {}, true};
  EXPECT_EQ(count_with("motzkin", cycles), Integer("56126499620491437281263608"));
}

TEST(Kirchhoff, AgreesWithMatesForEveryModulus) {
  Random random(1812);
  for (int round = 0; round < rounds(120); ++round) {
    TilingProblem problem{random.board({random.between(2, 12), random.between(2, 4)}, 0.03)};
    problem.board.set_grid(random.pick<Grid>({Grid::square, Grid::hexagon, Grid::king}));
    problem.board.set_wrap(random.pick<Wrap>({Wrap::none, Wrap::none, Wrap::cylinder}));
    problem.lines = {Lines::Kind::tree};
    Options options = random.pick(every_machine({.method = "kirchhoff"}));
    if (random.chance(0.4)) {
      add_random_edge_weights(problem, random, true);
    } else if (random.chance(0.7)) {
      options.modulus = random.modulus();
    }
    SCOPED_TRACE(with_its_lines(problem));
    expect_as_by_mates(problem, options);
  }
}

// Each is narrow enough to be swept in a moment, however it is wrapped or folded.
Family random_strip_of_lines(Random& random) {
  const auto breadth = static_cast<std::int64_t>(random.between(1, 3));
  const bool is_upright = random.chance(0.5);
  Family family{{}, {{0, breadth}, {1, 0}}};
  if (is_upright) std::swap(family.sides[0], family.sides[1]);
  Board& board = family.base.board;
  if (breadth < 3)
    board.set_grid(
        random.pick<Grid>({Grid::square, Grid::triangle, Grid::hexagon, Grid::king, Grid::knight}));
  if (breadth < 3 && board.grid() == Grid::square)
    board.set_wrap(random.pick<Wrap>({Wrap::cylinder, Wrap::torus, Wrap::moebius, Wrap::klein}));
  const bool is_stacked = breadth == 3 && random.chance(0.3);
  if (is_stacked) {
    family.sides = {{0, 2}, {0, 2}};
    family.layers = {1, 0};
  }
  const auto near_an_end = [&] {
    const Linear along{0, random.pick<std::int64_t>({1, 2, 3, -1, -2})};
    const Linear across{0, random.pick<std::int64_t>({1, -1})};
    if (is_stacked) return std::array{across, across, along};
    return is_upright ? std::array{along, across, Linear{0, 1}}
                      : std::array{across, along, Linear{0, 1}};
  };
  const Lines lines = family.base.lines.emplace(random_lines(Board(), random));
  for (int i = 0; i < 2 && lines.kind == Lines::Kind::path; ++i) {
    if (random.chance(0.6)) family.ends.push_back(near_an_end());
  }
  if (family.ends.empty() && !is_stacked && random.chance(0.3))
    family.blocks.push_back(near_an_end());
  family.base.up_to_symmetry = board.wrap() == Wrap::none && random.chance(0.3);
  if (random.chance(0.3)) family.base.tile_weights = {{"edges", random_weight(random, true)}};
  if (random.chance(0.2)) (random.chance(0.5) ? family.base.most : family.base.fewest) = "edges";
  return family;
}

TEST(LineStrips, AgreeWithOneSweepAtATime) {
  Random random(1813);
  for (int round = 0; round < rounds(120); ++round) {
    const Family family = random_strip_of_lines(random);
    const std::uint64_t far = random.between(56, 60);
    SCOPED_TRACE(with_its_lines(family.member(far)));
    const auto compare = [&](std::uint64_t n, const Count& term) {
      if (n > 2 && n + 1 < far && random.chance(0.9)) return;
      const Count expected = count(family.member(n), {.method = "mates"});
      EXPECT_EQ(std::tie(term.value, term.denominator, term.best),
                std::tie(expected.value, expected.denominator, expected.best))
          << n;
      EXPECT_TRUE(n < far || term.method == "strip");
    };
    sequence(family, {0, far}, compare, {.method = "strip"});
    expect_as_by_mates(family.member(far), {.method = "strip"});
  }
}

// Each is a path if it can be followed through all cells.
int cells_along(const Tiling& edges, Cell at) {
  std::map<Cell, std::vector<Cell>> neighbours;
  for (const auto& [one, other] : edge_set_of(edges)) {
    neighbours[one].push_back(other);
    neighbours[other].push_back(one);
  }
  int visited = 1;
  for (; neighbours[at].size() == 1; ++visited) {
    const Cell next = neighbours[at].front();
    std::erase(neighbours[next], std::exchange(at, next));
  }
  return visited;
}

TEST(ShortestPaths, AgreeWithMates) {
  Random random(1814);
  for (int round = 0; round < rounds(100); ++round) {
    TilingProblem problem{random.board({random.between(2, 7), random.between(2, 5)}, 0.15)};
    problem.board.set_grid(random.pick<Grid>({Grid::square, Grid::hexagon}));
    const std::vector<Cell> cells = cells_of(problem.board);
    if (cells.size() < 2) continue;
    problem.lines = {Lines::Kind::path, {random.pick(cells), random.pick(cells)}};
    problem.fewest = "edges";
    if (random.chance(0.5)) add_random_edge_weights(problem, random, true);
    SCOPED_TRACE(with_its_lines(problem));
    expect_as_by_mates(problem, {.method = "shortest"});
  }
}

TEST(LineWays, AreFoundOnWideBoards) {
  for (const Grid grid : {Grid::square, Grid::hexagon, Grid::king, Grid::knight}) {
    TilingProblem problem{Board::of_figure(Figure::box, {40, 40}, grid)};
    problem.lines = {Lines::Kind::path, {{0, 0}}, true};
    EXPECT_EQ(cells_along(solve(problem).tiling.value(), {}), 1600);
  }
  TilingProblem problem = problem_of("30x30");
  for (std::int64_t i = 0; i < 6; ++i)
    problem.board.block({3 + 4 * i, 4 + 3 * i}).block({25 - 4 * i, 5 + 3 * i});
  problem.lines = {Lines::Kind::path, {{0, 0}, {29, 0}}, true};
  EXPECT_EQ(cells_along(solve(problem).tiling.value(), {}), 888);
}

}  // namespace
}  // namespace tilecount::test
