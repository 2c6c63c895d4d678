#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "methods/determinant/distribution.hpp"
#include "model/problem.hpp"
#include "support/checker.hpp"
#include "support/oracle.hpp"
#include "support/random_problem.hpp"

namespace tilecount::test {
namespace {

std::set<Tiling> all_tilings(const TilingProblem& problem, const Options& options = {}) {
  std::set<Tiling> all;
  const Solutions<Tiling> next = solutions(problem, options);
  while (const auto tiling = next()) {
    EXPECT_EQ(fault_in(problem, *tiling), "");
    EXPECT_TRUE(all.insert(*tiling).second);
  }
  return all;
}

std::vector<Tiling> samples_of(const TilingProblem& problem, Draws draws,
                               const Options& options = {}) {
  std::vector<Tiling> drawn;
  sample(
      problem, draws, [&](const Tiling& tiling) { drawn.push_back(tiling); }, options);
  return drawn;
}

void expect_odds_and_samples(const TilingProblem& problem, const std::set<Tiling>& all,
                             const Options& options) {
  SCOPED_TRACE(options.method);
  std::map<PlacedTile, std::size_t> uses;
  for (const Tiling& tiling : all) {
    for (const PlacedTile& tile : tiling) ++uses[tile];
  }
  const Odds exact = odds(problem, Precision::exact, options);
  const Odds rounded = odds(problem, Precision::rounded, options);
  ASSERT_EQ(exact.has_ways, !all.empty());
  ASSERT_EQ(rounded.chances.size(), exact.chances.size());
  for (std::size_t i = 0; i < exact.chances.size(); ++i) {
    ASSERT_EQ(*exact.chances[i].exact * all.size(), uses[exact.chances[i]]);
    ASSERT_NEAR(rounded.chances[i].probability, exact.chances[i].exact->get_d(), 1e-11);
  }
  EXPECT_EQ(uses.size(), exact.chances.size());
  const std::vector<Tiling> drawn = samples_of(problem, {3, 1}, options);
  EXPECT_EQ(drawn.size(), all.empty() ? 0U : 3U);
  for (const Tiling& tiling : drawn) EXPECT_TRUE(all.contains(tiling));
}

TEST(Ways, ListsOddsAndSamplesAgreeWithBacktracking) {
  Random random(21);
  for (int round = 0; round < rounds(500) && !HasFailure(); ++round) {
    TilingProblem problem = random_problem(random);
    if (count(problem).value > 500) continue;
    SCOPED_TRACE(described(problem));
    const std::set<Tiling> all = all_tilings(problem);
    ASSERT_EQ(all.size(), backtrack_count(problem));
    EXPECT_EQ(all_tilings(problem, {.method = "frontier"}), all);
    EXPECT_EQ(solve(problem).tiling.has_value(), !all.empty());
    for (const char* method : {"frontier", "search"})
      expect_odds_and_samples(problem, all, {.method = method});
    if (std::ranges::none_of(problem.tiles,
                             [](const Tile& tile) { return tile.copies.limited(); })) {
      expect_odds_and_samples(problem, all, random.pick(every_machine({.method = "profile"})));
    }
    problem.up_to_symmetry = true;
    EXPECT_EQ(all_tilings(problem).size(), backtrack_count(problem));
  }
}

TEST(Ways, DominoesAreListedOrShownToBeCrowded) {
  Random random(22);
  int crowded = 0;
  for (int round = 0; round < rounds(600) && !HasFailure(); ++round) {
    const Extent extent{random.between(1, 6), random.between(1, 6)};
    TilingProblem problem{round % 2 == 0 ? random.tileable_board(extent.rows, extent.columns, 0.15)
                                         : random.board(extent, 0.2)};
    // Few boards with holes have as many cells of each colour, and only those can be crowded.
    while (round % 4 == 1 && problem.board.colour_excess() != 0)
      problem.board = random.board(extent, 0.3);
    if (count(problem).value > 300) continue;
    SCOPED_TRACE(drawn(problem.board));
    const std::set<Tiling> all = all_tilings(problem);
    ASSERT_EQ(all.size(), backtrack_count(problem));
    expect_odds_and_samples(problem, all, {.method = "determinant"});
    const std::vector<Cell> marked = solve(problem).marked;
    std::set<Cell> neighbours;
    for (const Cell& cell : marked) {
      for (const Cell& step : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
        if (problem.board.contains(cell + step)) neighbours.insert(cell + step);
      }
    }
    EXPECT_EQ(marked.empty(), !all.empty() || problem.board.colour_excess() != 0);
    EXPECT_TRUE(marked.empty() || neighbours.size() < marked.size());
    crowded += marked.empty() ? 0 : 1;
  }
  EXPECT_GT(crowded, 0);
}

TEST(Ways, AListingThatChangesMethodRepeatsNothing) {
  TilingProblem problem = problem_of("3x20", "pentominoes:1");
  problem.tiles.resize(12);  // the rest are images of these, which the checker would not merge
  EXPECT_EQ(all_tilings(problem).size(), 8U);
  problem.board = Board::rectangle(15, 4);
  problem.up_to_symmetry = true;
  EXPECT_EQ(all_tilings(problem).size(), 368U);  // Haselgrove, 1960
}

TEST(Ways, LargeBoardsAreSolved) {
  for (TilingProblem problem : {problem_of("200x300"), problem_of("20x20", "T4"),
                                problem_of("30x30", "L3,monomino:3"), problem_of("8x9x10", "L3")}) {
    problem.up_to_symmetry = true;
    const Solutions<Tiling> next = solutions(problem);
    for (int i = 0; i < 2; ++i) EXPECT_EQ(fault_in(problem, next().value()), "");
  }
}

TEST(Samples, AreUniformForEverySampler) {
  const char* holes = "...../.X.../...../...X./.X.../.....";
  for (const auto& [problem, method] : std::vector<std::pair<TilingProblem, std::string>>{
           {problem_of("aztec:3"), "formula"},
           {problem_of("4x4"), "formula"},
           {problem_of("3x6"), "formula"},
           {problem_of("4x5"), "formula"},
           {problem_of("....../.X..../...X../....../......"), "determinant"},
           {problem_of(holes, "domino,monomino:1"), "frontier"},
           {problem_of(".../.X./...", "monomino,domino"), "profile"},
           {problem_of("4x4", "monomino,2x2"), "profile"},
           {problem_of("3x4", "L3:1,I3:1,domino:0-3,O4:0-1"), "search"}}) {
    SCOPED_TRACE(method + " " + drawn(problem.board));
    const std::size_t kinds = backtrack_count(problem);
    ASSERT_GT(kinds, 5U);
    std::map<Tiling, int> fair;
    std::map<Tiling, int> biased;
    const std::vector<Tiling> tilings = samples_of(problem, {100 * kinds, 3}, {.method = method});
    for (std::size_t i = 0; i < tilings.size(); ++i) {
      ++fair[tilings[i]];
      ++biased[i % 2 == 0 ? tilings[i] : std::min(tilings[i], tilings[(i + 1) % tilings.size()])];
    }
    for (const auto& [tiling, times] : fair) EXPECT_EQ(fault_in(problem, tiling), "");
    EXPECT_TRUE(looks_uniform(fair, kinds));
    EXPECT_FALSE(looks_uniform(biased, kinds));
  }
}

TEST(Samples, DependOnTheSeedAlone) {
  for (const auto& [problem, method] : std::vector<std::pair<TilingProblem, std::string>>{
           {problem_of("aztec:70"), ""},
           {problem_of("31x40"), ""},
           {problem_of("24x24"), "determinant"},
           {problem_of("15x15", "monomino,domino"), "profile"},
           {problem_of("6x6", "T4,L4,S4,O4"), ""},
           {problem_of("3x3x3", "soma"), "search"}}) {
    const std::vector<Tiling> expected = samples_of(problem, {2, 9}, {.method = method});
    EXPECT_NE(expected[0], expected[1]);
    EXPECT_EQ(fault_in(problem, expected[1]), "");
    for (const Options& options : every_machine({.method = method})) {
      EXPECT_EQ(samples_of(problem, {1, 9}, options).front(), expected[0]);
    }
  }
}

TEST(Samples, SurviveUnluckyPrimes) {
  const Options options;
  Context context(options);
  const Task task = task_of(problem_of("10x10"), {});
  const auto results_with = [&](int prime_bits) {
    const Distribution distribution =
        determinant::offer_samples_with(prime_bits, task, context).distribution;
    std::vector<Choices> drawn;
    distribution.draw({40, 1}, [&](const Choices& choices) { drawn.push_back(choices); });
    return std::pair(drawn, distribution.odds(Precision::exact).ways);
  };
  EXPECT_EQ(results_with(11), results_with(62));
}

TEST(Odds, SumToOneOnEachCellOfALargeDiamond) {
  std::map<Cell, double> sums;
  for (const Chance& chance : odds(problem_of(rounds(10) < 10 ? "aztec:20" : "aztec:60")).chances) {
    for (const Cell& cell : chance.cells) sums[cell] += chance.probability;
  }
  EXPECT_GE(sums.size(), 840U);
  for (const auto& [cell, sum] : sums) ASSERT_NEAR(sum, 1, 1e-14);
}

TEST(Odds, InFloatingPointMatchExactOnesOnWideAndOnLongBoards) {
  Random random(23);
  for (const Extent extent : {Extent{14, 14}, Extent{3, 600}}) {
    const TilingProblem problem{random.board(extent, 0.02), parse_tiles("monomino,domino")};
    const Odds exact =
        odds(problem, Precision::exact, {.method = extent.rows > 3 ? "profile" : "frontier"});
    const Odds rounded =
        odds(problem, Precision::rounded, {.method = "profile", .memory = 3 << 20});
    for (std::size_t i = 0; i < exact.chances.size(); ++i) {
      ASSERT_NEAR(rounded.chances[i].probability, exact.chances[i].probability, 1e-11);
    }
  }
}

}  // namespace
}  // namespace tilecount::test
