#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "support/checker.hpp"
#include "support/helpers.hpp"

namespace tilecount::test {
namespace {

using testing::IsSubstring;

Filling random_picture(Random& random, std::size_t rows, std::size_t columns, double density) {
  Filling picture(rows);
  for (std::string& row : picture) {
    while (row.size() < columns) row += random.chance(density) ? '#' : '.';
  }
  return picture;
}

// Often with given cells; sometimes with the rows of one picture and the columns of a shuffled one.
FillingProblem random_grid(Random& random, ClueType type) {
  const std::size_t columns = random.between(1, type == ClueType::runs ? 6 : 4);
  Filling picture = random_picture(random, random.between(1, type == ClueType::leading ? 3 : 5),
                                   columns, random.pick<double>({0.25, 0.4, 0.6}));
  FillingProblem problem{clues_of(picture, type)};
  if (random.chance(0.25)) {
    std::visit([&](auto& clues) { std::swap(clues.rows.front(), clues.rows.back()); },
               problem.clues);
  }
  if (random.chance(0.4)) {
    for (std::string& row : picture) {
      for (char& mark : row) mark = random.chance(0.8) ? '?' : random.chance(0.9) ? mark : '.';
    }
    problem.given = picture;
  }
  return problem;
}

void expect_solutions(const FillingProblem& problem, const std::vector<Filling>& all,
                      const Options& options) {
  std::vector<Filling> listed;
  const Solutions<Filling> next = solutions(problem, options);
  while (const auto filling = next()) listed.push_back(*filling);
  EXPECT_FALSE(next());
  std::ranges::sort(listed);
  EXPECT_EQ(listed, all);

  const FillingSolution solution = solve(problem, options);
  const Odds chances = odds(problem, Precision::exact, options);
  ASSERT_EQ(solution.filling.has_value(), !all.empty());
  ASSERT_EQ(chances.has_ways, !all.empty());
  if (all.empty()) return;
  EXPECT_TRUE(std::ranges::binary_search(all, *solution.filling));
  EXPECT_EQ(solution.unique, all.size() == 1);
  std::vector<Cell> ambiguous;
  for (const Chance& chance : chances.chances) {
    const Cell cell = chance.cells.front();
    const auto filled = std::ranges::count_if(all, [&](const Filling& filling) {
      return filling[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.column)] ==
             '#';
    });
    EXPECT_EQ(*chance.exact * all.size(), filled);
    if (filled > 0 && filled < std::ssize(all)) ambiguous.push_back(cell);
  }
  EXPECT_EQ(solution.ambiguous, ambiguous);
  sample(
      problem, {3, 1},
      [&](const Filling& drawn) { EXPECT_TRUE(std::ranges::binary_search(all, drawn)); }, options);
}

TEST(Fillings, AgreeWithATrialOfEveryGrid) {
  Random random(11);
  for (const ClueType type : {ClueType::leading, ClueType::sums, ClueType::runs}) {
    int ambiguous = 0;
    const int cases = rounds(600);
    for (int round = 0; round < cases && !HasFailure(); ++round) {
      SCOPED_TRACE(testing::Message() << "type " << static_cast<int>(type) << ", round " << round);
      const FillingProblem problem = random_grid(random, type);
      const std::vector<Filling> all = fillings_by_trial(problem);
      ambiguous += all.size() > 1 ? 1 : 0;
      for (const char* method : {"", "search", "sweep"}) {
        if (*method != '\0' && type != ClueType::runs) break;
        const Options options{.method = method, .check = true, .threads = 1, .memory = 1 << 30};
        EXPECT_EQ(count(problem, options).value, all.size());
        expect_solutions(problem, all, options);
      }
    }
    EXPECT_GT(ambiguous, cases / 12);
  }
}

TEST(Nonograms, SearchAndSweepAgreeOnLargerGrids) {
  Random random(12);
  for (int round = 0; round < rounds(30); ++round) {
    const bool is_long = round % 3 == 0;  // with automata of several words
    const Filling picture =
        random_picture(random, is_long ? 3 : 9, is_long ? 150 : 9, is_long ? 0.5 : 0.3);
    const FillingProblem problem{clues_of(picture, ClueType::runs)};
    EXPECT_EQ(count(problem, {.method = "search"}).value,
              count(problem, {.method = "sweep", .threads = 3}).value);
  }
}

TEST(Nonograms, HardOnesAreSolvedAndTheirClausesAgree) {
  Random random(13);
  for (int round = 0; round < rounds(6); ++round) {
    const FillingProblem problem{clues_of(random_picture(random, 20, 20, 0.35), ClueType::runs)};
    const FillingSolution solution = solve(problem, {}, Effort::brief);
    EXPECT_EQ(to_non(std::get<RunClues>(clues_of(*solution.filling, ClueType::runs))),
              to_non(std::get<RunClues>(problem.clues)));
  }
  // A staircase of dominoes has one solution, and line logic finds none of it.
  Filling stairs(15, std::string(15, '.'));
  for (std::size_t step = 0; step < 7; ++step) {
    stairs[2 * step].replace(12 - 2 * step, 3, "###");
    stairs[2 * step + 1][12 - 2 * step + 2] = stairs[2 * step + 2][12 - 2 * step + 2] = '#';
  }
  const FillingProblem problem{clues_of(stairs, ClueType::runs)};
  EXPECT_EQ(count(problem, {.check = true}).value == 1, solve(problem).unique);
  EXPECT_FALSE(solve(problem).line_solvable);
}

TEST(Nonograms, CountTheUniquelySolvableOnes) {
  const std::vector<int> published{2, 14, 384, 52362};  // OEIS A242876
  for (std::size_t side = 1; side <= (rounds(1000) < 1000 ? 3 : 4); ++side) {
    int unique = 0;
    for (unsigned bits = 0; bits < 1U << side * side; ++bits) {
      Filling picture(side);
      for (std::size_t i = 0; i < side * side; ++i) picture[i / side] += ".#"[bits >> i & 1];
      unique += solve({clues_of(picture, ClueType::runs)}, {.threads = 1, .memory = 1 << 30}).unique
                    ? 1
                    : 0;
    }
    EXPECT_EQ(unique, published[side - 1]);
  }
}

TEST(Nonograms, AreCountedWithoutListing) {
  const std::vector<std::vector<std::uint64_t>> singles(20, {1});
  EXPECT_EQ(count(FillingProblem{RunClues{singles, singles}}).value,
            Integer("2432902008176640000"));
  // A hundred walled 2x2 rooms, each with two diagonals to choose from.
  Filling rooms(51, std::string(51, '#'));
  for (std::size_t room = 0; room < 100; ++room) {
    for (std::size_t i = 0; i < 16; ++i) {
      rooms[room / 10 * 5 + 1 + i / 4][room % 10 * 5 + 1 + i % 4] = i == 5 || i == 10 ? '#' : '.';
    }
  }
  EXPECT_EQ(count(FillingProblem{clues_of(rooms, ClueType::runs)}).value, Integer(1) << 100);
}

TEST(Nonograms, GiveALowerBoundAtALimit) {
  const std::vector<std::vector<std::uint64_t>> pairs(24, {1, 1});
  EXPECT_ERROR(limit, count(FillingProblem{RunClues{pairs, pairs}}, {.memory = 4 << 20}),
               "there are at least ");
}

TEST(Sums, GivePublishedCounts) {
  // Darwin's finches, from Miller and Harrison (2013).
  const SumClues finches{{14, 13, 14, 10, 12, 2, 10, 1, 10, 11, 6, 2, 17},
                         {4, 4, 11, 10, 10, 8, 9, 10, 8, 9, 3, 10, 4, 7, 9, 3, 3}};
  EXPECT_EQ(count(FillingProblem{finches}, {.check = true}).value, Integer("67149106137567626"));
  const std::vector<std::uint64_t> twos(15, 2);  // OEIS A001499
  EXPECT_EQ(count(FillingProblem{SumClues{twos, twos}}).value, Integer("147320988741542099484000"));
  Integer halves;
  mpz_bin_uiui(halves.get_mpz_t(), 200, 100);
  EXPECT_EQ(count(FillingProblem{SumClues{{100, 100}, std::vector<std::uint64_t>(200, 1)}},
                  {.check = true})
                .value,
            halves);
  // With an empty diagonal, permutations become derangements: OEIS A000166.
  const std::vector<std::uint64_t> ones(12, 1);
  FillingProblem deranged{SumClues{ones, ones}, Filling(12, std::string(12, '?'))};
  for (std::size_t i = 0; i < 12; ++i) deranged.given[i][i] = '.';
  EXPECT_EQ(count(deranged).value, 176214841);
}

TEST(Fillings, SayWhyThereIsNone) {
  const auto why = [](const FillingProblem& problem) {
    return testing::PrintToString(solve(problem).notes);
  };
  EXPECT_PRED_FORMAT2(IsSubstring, "totals differ", why({RunClues{{{1}, {1}}, {{2}, {1}}}}));
  EXPECT_PRED_FORMAT2(IsSubstring, "row 1 needs 3 cells",
                      why({RunClues{{{1, 1}, {}}, {{1}, {1}}}}));
  EXPECT_PRED_FORMAT2(IsSubstring, "row 2 and column 1 clash",
                      why({RunClues{{{2}, {}}, {{2}, {}}}}));
  EXPECT_PRED_FORMAT2(IsSubstring, "given cells of row 1",
                      why({RunClues{{{2}}, {{1}, {1}}}, {".?"}}));
  EXPECT_PRED_FORMAT2(IsSubstring, "totals differ", why({SumClues{{1}, {1, 1}}}));
  EXPECT_ERROR(bad_input, count(FillingProblem{SumClues{{1}, {1}}, {"??"}}), "given cells are 1x2");
}

TEST(Fillings, AreSampledUniformly) {
  const std::vector<std::vector<std::uint64_t>> mixed{{1}, {1, 1}, {1}, {1, 1}, {1}};
  for (const auto& [problem, method] : std::vector<std::pair<FillingProblem, std::string>>{
           {{LeadingClues{{0, 0, 0}, {0, 0, 0}}}, ""},
           {{SumClues{{2, 1, 2, 1}, {2, 2, 1, 1}}}, ""},
           {{SumClues{{3, 3, 2, 3}, {3, 3, 3, 2}}, {"????", "?#??", "??.?", "????"}}, ""},
           {{RunClues{mixed, mixed}}, "search"},
           {{RunClues{mixed, mixed}}, "sweep"}}) {
    const std::size_t kinds = fillings_by_trial(problem).size();
    ASSERT_GT(kinds, 2U);
    std::map<Filling, int> counts;
    sample(problem, {60 * kinds, 7}, [&](const Filling& drawn) { ++counts[drawn]; },
           {.method = method});
    EXPECT_TRUE(looks_uniform(counts, kinds));
  }
}

}  // namespace
}  // namespace tilecount::test
