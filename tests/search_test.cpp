#include <gtest/gtest.h>

#include <set>

#include "jobs/ways.hpp"
#include "methods/backtracking/first_cell.hpp"
#include "methods/backtracking/pivots.hpp"
#include "methods/backtracking/restarts.hpp"
#include "model/colourings.hpp"
#include "model/obstacles.hpp"
#include "model/problem.hpp"
#include "support/checker.hpp"
#include "support/oracle.hpp"
#include "support/random_problem.hpp"

namespace tilecount::test {
namespace {

using testing::IsSubstring;

bool has_few_tilings(const TilingProblem& problem) {
  return problem.board.area() > 0 && count_with("frontier", problem) < 5000;
}

Counts count_on_matrix(const Task& task, const Options& options) {
  Context context(options);
  return backtracking::plan_search(task.on(task.instance), false, context).run(context, {});
}

TEST(MatrixSearch, AgreesWithBacktracking) {
  Random random(141);
  int tileable = 0;
  for (int round = 0; round < rounds(1000); ++round) {
    TilingProblem problem = random_problem(random);
    if (!has_few_tilings(problem)) continue;
    SCOPED_TRACE(described(problem));
    const Options options = random.pick(every_machine());
    Task task = task_of(problem, {});
    const Integer expected = backtrack_count(problem);
    tileable += expected > 0 ? 1 : 0;
    ASSERT_EQ(count_on_matrix(task, options).total(), expected);

    const FixedTilings fixed = task.instance->fixed_tilings();
    Integer sum = expected;
    for (const auto& [quotient, size] : fixed.classes)
      sum += to_integer(size) * count_on_matrix(task.on(quotient), options).total();
    problem.up_to_symmetry = true;
    ASSERT_EQ(sum, to_integer(fixed.group_order * backtrack_count(problem)));

    problem.up_to_symmetry = false;
    if (expected == 0 || task.instance->stocks.size() != problem.tiles.size()) continue;
    task = task_of(problem, Weighing(problem, {problem.tiles.front().name}), {});
    if (!task.by()) continue;
    const std::vector<std::uint64_t> by_copies = backtrack_count_by(problem, 0);
    ASSERT_EQ(count_on_matrix(task, options), Counts({by_copies.begin(), by_copies.end()}, 0));
  }
  EXPECT_GT(tileable, rounds(1000) / 4);
}

TEST(MatrixSearch, ListsEachTilingUpToTheSymmetriesThatItBreaks) {
  Random random(142);
  const Options options{.threads = 1};
  for (int round = 0; round < rounds(300); ++round) {
    const TilingProblem problem = random_problem(random);
    if (!has_few_tilings(problem)) continue;
    SCOPED_TRACE(described(problem));
    Context context(options);
    const Task task = task_of(problem, {});
    const Legend legend(problem, {}, task.cover(context));
    const TreeSearch search = backtracking::plan_search(task, true, context);
    std::set<Tiling> tilings;
    search.run(context, [&](std::span<const std::uint32_t> found) {
      EXPECT_EQ(
          fault_in(problem, *tilings.insert(legend.tiling_of({found.begin(), found.end()})).first),
          "");
      for (const Permutation& image : search.broken_symmetries) {
        Choices other;
        for (const std::uint32_t index : found) other.push_back(image[index]);
        tilings.insert(legend.tiling_of(other));
      }
    });
    ASSERT_EQ(tilings.size(), backtrack_count(problem));
  }
}

TEST(MatrixSearch, TakesRowsOfAnyLength) {
  for (const char* board : {"10x6", "10x12", "10x19", "10x22"}) {
    const TilingProblem problem = problem_of(board, "2x10,3x10");
    for (const Options& options : every_machine())
      EXPECT_EQ(count_on_matrix(task_of(problem, {}), options),
                Counts{count_with("frontier", problem)});
  }
}

// Of the 6 ways to put two bars and two cells in a row, 2 are their own mirror images.
TEST(Backtracking, CountsSymmetricTilingsOfABoardTooLargeForAMatrix) {
  TilingProblem problem = problem_of("1x1102", "1x550,1x1:2");
  problem.up_to_symmetry = true;
  EXPECT_EQ(count_with("backtracking", problem), 4);
}

TEST(OneTiling, EachSearchFindsOneJustIfThereIsOne) {
  Random random(143);
  const Options options;
  for (int round = 0; round < rounds(400); ++round) {
    const TilingProblem problem = random_problem(random);
    if (!has_few_tilings(problem)) continue;
    SCOPED_TRACE(described(problem));
    Context context(options);
    const Task task = task_of(problem, {});
    const Cover& cover = *task.cover(context);
    const Legend legend(problem, {}, task.cover(context));
    const bool has_tiling = backtrack_count(problem) > 0;
    const double seconds = has_tiling ? 10 : 1e-4;
    for (const std::optional<Choices>& found :
         {FirstCellSearch(cover, task.instance->lengthwise(cover)).run(seconds),
          backtracking::Restarts(cover, context).run(seconds)}) {
      ASSERT_EQ(found.has_value(), has_tiling);
      EXPECT_EQ(found ? fault_in(problem, legend.tiling_of(*found)) : "", "");
    }
  }
}

TEST(OneTiling, IsFoundOnWideBoards) {
  TilingProblem torus = problem_of("24x28", "T4");
  torus.board.set_wrap(Wrap::torus);
  for (const TilingProblem& problem :
       {problem_of("40x40", "T4"), problem_of("20x20", "Y5"), torus, problem_of("8x8x8", "T4")}) {
    const Solutions<Tiling> next = solutions(problem);
    const Tiling first = next().value();
    const Tiling second = next().value();
    EXPECT_EQ(fault_in(problem, first) + fault_in(problem, second), "");
    EXPECT_NE(first, second);
  }
}

TEST(Colourings, NeverDenyATiling) {
  Random random(144);
  int proofs = 0;
  for (int round = 0; round < rounds(6000); ++round) {
    const TilingProblem problem = random_problem(random);
    const Pieces pieces = pieces_of(problem);
    if (area_obstacle(problem.board.area(), pieces) || !colouring_obstacle(problem.board, pieces))
      continue;
    ++proofs;
    ASSERT_EQ(backtrack_count(problem), 0) << described(problem);
  }
  EXPECT_GT(proofs, rounds(6000) / 200);
}

// Golomb, "Polyominoes"; de Bruijn, "Filling boxes with bricks".
TEST(Colourings, GiveTheClassicProofs) {
  const auto reason = [](const char* board, const char* tiles) {
    const Count result = count(problem_of(board, tiles));
    return result.value == 0 && result.method == "none" ? result.notes.at(0) : "";
  };
  EXPECT_PRED_FORMAT2(IsSubstring,
                      "chessboard it has 105 dark cells, but the tiles would cover an even number",
                      reason("14x15", "hexominoes:1"));
  EXPECT_PRED_FORMAT2(IsSubstring, "one row in 2", reason("18x18", "L4"));
  EXPECT_PRED_FORMAT2(IsSubstring, "one diagonal in 4", reason("1e18+2x30", "I4"));
  EXPECT_PRED_FORMAT2(IsSubstring, "an odd number", reason("30x30", "T4"));
  EXPECT_PRED_FORMAT2(IsSubstring, "one diagonal in 4", reason("6x6x6", "1x2x4"));
}

}  // namespace
}  // namespace tilecount::test
