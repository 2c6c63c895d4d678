#include <gtest/gtest.h>

#include <atomic>

#include "model/problem.hpp"
#include "plan/check.hpp"
#include "support/helpers.hpp"
#include "support/random_problem.hpp"
#include "tilecount/domino_tiling.hpp"

namespace tilecount::test {
namespace {

using testing::IsSubstring;

std::string why_none(const TilingProblem& problem) {
  const Count result = count(problem);
  return result.value == 0 && !result.notes.empty() ? result.notes.front() : "(no reason)";
}

TEST(Planner, AnswersAtOnceWhereAreaOrColoursForbidATiling) {
  EXPECT_PRED_FORMAT2(IsSubstring, "9 cells", why_none(problem_of("3x3")));
  EXPECT_PRED_FORMAT2(IsSubstring, "even number", why_none(problem_of("1e18+1x999")));
  TilingProblem mutilated = problem_of("1e18x1e18");
  mutilated.board.block({0, 0}).block({1, 1});
  EXPECT_PRED_FORMAT2(IsSubstring, "chessboard", why_none(mutilated));
  EXPECT_PRED_FORMAT2(IsSubstring, "part at row 1, column 4", why_none(problem_of("..X.XX.")));
}

TEST(Planner, CountsPartsApart) {
  std::vector<Cell> cells;
  for (std::int64_t part = 0; part < 100; ++part) {
    for (const Cell& cell : cells_of(Board::rectangle(8, 8))) {
      cells.push_back({cell.row + part / 10 * 9, cell.column + part % 10 * 9});
    }
  }
  Integer expected;  // OEIS A028420 has 8x8
  mpz_pow_ui(expected.get_mpz_t(), Integer("179788343101980135").get_mpz_t(), 100);
  EXPECT_EQ(count({Board::from_cells(cells), parse_tiles("monomino,domino")}).value, expected);
}

TEST(Planner, GivesABoardWithNoCellsOneTiling) {
  for (const char* board : {"X", "0x5", "aztec:0"}) EXPECT_EQ(count(problem_of(board)).value, 1);
  EXPECT_EQ(count(problem_of("0x0"), {.modulus = 1}).value, 0);
}

TEST(Planner, RefusesWhatIsTooLarge) {
  const auto square = [](const char* size) { return problem_of(size, "monomino,domino"); };
  EXPECT_ERROR(limit, count(square("60x60")), "past the memory limit");
  EXPECT_ERROR(limit, count(square("1e9x1e9")), "past the memory limit");
  EXPECT_ERROR(limit, count(square("28x28"), {.memory = 10 << 20}), "limit of 10 MB");
  EXPECT_ERROR(limit, count(square("24x2000"), {.time_limit = 1}), "time limit of 1 s");
}

TEST(Planner, RefusesOptionsThatMakeNoSense) {
  EXPECT_ERROR(bad_input, count(problem_of("2x2"), {.modulus = 0}), "modulus");
  EXPECT_ERROR(bad_input, count(problem_of("2x2"), {.modulus = (1ULL << 63) + 1}), "modulus");
  EXPECT_ERROR(bad_input, count(problem_of("3x3"), {.method = "magic"}), "profile");
  EXPECT_ERROR(bad_input, count(problem_of("2x2"), {.simd = "mmx"}), "instruction set");
}

TEST(Runtime, ReportsProgressAndStopsWhenInterrupted) {
  std::atomic<bool> interrupt = false;
  std::vector<double> fractions;
  Options options{.threads = 2, .interrupt = &interrupt};
  options.on_progress = [&](const Progress& progress) {
    if (progress.fraction > 0) fractions.push_back(progress.fraction);
    interrupt = fractions.size() == 2;
  };
  EXPECT_ERROR(interrupted, count(problem_of("22x200", "monomino,domino"), options), "interrupted");
  ASSERT_EQ(fractions.size(), 2U);
  EXPECT_LT(fractions[0], fractions[1]);
}

TEST(Runtime, StopsAtTheTimeLimit) {
  const Options options{.time_limit = 1e-9};
  EXPECT_ERROR(limit, count(problem_of("8x8", "monomino,domino"), options), "stopped at the time");
}

TEST(Check, ConfirmsARightCountAndCatchesAWrongOne) {
  const Options options;
  Context context(options);
  for (const char* tiles : {"domino", "monomino,domino"}) {
    for (const Modulus modulus : {Modulus(), Modulus(1'000'000'007), Modulus(1ULL << 63)}) {
      const TilingProblem problem = problem_of("6x7", tiles);
      const Task task = task_of(problem, modulus);
      Strategy first = plan_task(task, {}, context);
      const Counts right = first.run(context);
      EXPECT_PRED_FORMAT2(IsSubstring, "method", check_count(task, first, right, context));
      EXPECT_ERROR(fault, check_count(task, first, Counts(right.total() + 1), context),
                   "--check failed");
    }
  }
}

TEST(Check, RecountsAZeroThatCameFromAnObstacle) {
  Random random(5);
  int recounted = 0;
  for (int round = 0; round < rounds(1500); ++round) {
    const TilingProblem problem =
        round % 3 == 0 ? TilingProblem{random.board({5, 6}, 0.1)} : random_problem(random);
    if (problem.board.area() == 0 || explain(problem).method != "none") continue;
    ASSERT_PRED_FORMAT2(IsSubstring, " method", count(problem, {.check = true}).checked_by)
        << described(problem);
    ++recounted;
  }
  EXPECT_GT(recounted, rounds(1500) / 4);
  const auto way = [](const char* board) {
    return count(problem_of(board, "T4"), {.check = true}).checked_by;
  };
  EXPECT_PRED_FORMAT2(IsSubstring, "strip method", way("3x1000000001"));
  EXPECT_PRED_FORMAT2(IsSubstring, "out of reach", way("1001x1001"));
}

TEST(Check, CatchesAFalseObstacle) {
  const Options options;
  Context context(options);
  for (const char* tiles : {"domino", "L3"}) {
    const Task task = task_of(problem_of("6x6", tiles), {});
    EXPECT_ERROR(fault, check_count(task, Strategy{{}, {}, "of a whim"}, Counts(0), context),
                 "--check failed");
  }
}

TEST(TopCoder, CountsItsExamplesAndThrowsPastItsRange) {
  EXPECT_EQ(DominoTiling().count({".....", ".....", ".X...", ".X..."}), 29);
  EXPECT_EQ(DominoTiling().count(std::vector(12, std::string(12, '.'))), 53060477521960000);
  EXPECT_EQ(DominoTiling().count({"X"}), 1);
  EXPECT_ERROR(limit, DominoTiling().count(std::vector(14, std::string(14, '.'))), "does not fit");
  EXPECT_ERROR(bad_input, DominoTiling().count({"..", "."}), "row 2");
}

}  // namespace
}  // namespace tilecount::test
