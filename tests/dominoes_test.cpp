#include <gtest/gtest.h>

#include "support/helpers.hpp"
#include "support/oracle.hpp"

namespace tilecount::test {
namespace {

// Removes whole dominoes from a random tiling of the rectangle, or single cells of both colours.
Board holed_board(Random& random, std::uint64_t most_rows, std::uint64_t most_columns) {
  const std::uint64_t rows = random.between(1, most_rows);
  const std::uint64_t columns = random.between(1, most_columns);
  const double holes = static_cast<double>(random.between(0, 40)) / 100;
  if (random.chance(0.6)) return random.tileable_board(rows, columns, holes);
  Board board = random.board({rows, columns}, holes / 4);
  while (board.colour_excess() != 0) {
    const Cell cell = random.pick(cells_of(board));
    if (((cell.row + cell.column) % 2 == 0) == (board.colour_excess() > 0)) board.block(cell);
  }
  return board;
}

TEST(Determinant, EqualsBacktracking) {
  Random random(1);
  for (int round = 0; round < rounds(1000); ++round) {
    const TilingProblem problem{holed_board(random, 7, 7)};
    ASSERT_EQ(count_with("determinant", problem), backtrack_count(problem)) << drawn(problem.board);
  }
}

TEST(Determinant, EqualsTheSweepOnEveryMachineAndForEveryModulus) {
  Random random(2);
  const std::vector<Options> machines = every_machine();
  int tileable = 0;
  for (int round = 0; round < rounds(3000); ++round) {
    const Board board = holed_board(random, 14, 24);
    SCOPED_TRACE(drawn(board));
    const Integer expected = count_with("profile", {board});
    tileable += expected > 0 ? 1 : 0;
    Options options = random.pick(machines);
    ASSERT_EQ(count_with("determinant", {transposed(board)}, options), expected);
    for (const Board& view : {board, mirrored(board)}) {
      options.modulus = random.modulus();
      ASSERT_EQ(count_with("determinant", {view}, options), modulo(expected, *options.modulus))
          << *options.modulus;
    }
  }
  EXPECT_GT(tileable, rounds(3000) * 3 / 4);
}

TEST(Determinant, HandlesOddHolesIslandsAndCorners) {
  for (const char* picture : {
           ".../.X./...",                                // a hole of one cell
           "....../.XXXX./.X..X./.X..X./.XXXX./......",  // an island in a hole
           "..XX/..XX/XX../XX..",                        // parts that touch at a corner
           "...../.X.../..X../...../X....",              // holes that touch at a corner
           "..XXXX../......../..XXXX..",                 // a corridor
       }) {
    const TilingProblem problem = problem_of(picture);
    EXPECT_EQ(count_with("determinant", problem, {.modulus = 1'000'003}), backtrack_count(problem))
        << picture;
  }
}

TEST(Determinant, AgreesWithItselfOnLargeBoards) {
  Random random(3);
  for (int round = 0; round < rounds(10); ++round) {
    const Board board = holed_board(random, 70, 70);
    const Integer expected = count({board}, {.method = "determinant", .check = true}).value;
    for (Options options : every_machine()) {
      options.modulus = random.modulus();
      ASSERT_EQ(count_with("determinant", {transposed(board)}, options),
                modulo(expected, *options.modulus));
    }
  }
}

TEST(Determinant, FindsThatThereIsNoTilingWithoutCounting) {
  // The colours are balanced, but two cells depend on one neighbour.
  Board board = Board::rectangle(1000, 1000);
  for (const Cell& cell :
       std::vector<Cell>{{1, 0}, {0, 3}, {1, 2}, {500, 500}, {600, 600}, {700, 700}}) {
    board.block(cell);
  }
  const Plan plan = explain({board});
  EXPECT_EQ(plan.method, "none");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "paired", plan.why);
}

TEST(Formula, EqualsTheDeterminant) {
  Random random(4);
  for (int round = 0; round < rounds(600); ++round) {
    const TilingProblem problem{random.chance(0.9)
                                    ? Board::rectangle(random.between(1, 40), random.between(1, 40))
                                    : Board::aztec(random.between(1, 20))};
    SCOPED_TRACE(drawn(problem.board));
    const Integer expected = count_with("determinant", problem);
    ASSERT_EQ(count_with("formula", problem), expected);
    for (int turn = 0; turn < 4; ++turn) {
      const std::uint64_t modulus = random.modulus();
      ASSERT_EQ(count_with("formula", problem, {.modulus = modulus}), modulo(expected, modulus))
          << modulus;
    }
  }
}

TEST(Formula, ResultantEqualsProductOnLargeRectangles) {
  for (const char* size : {"301x400", "6x30001", "1200x1001"}) {
    const Integer expected = count_with("formula", problem_of(size));
    for (const std::uint64_t modulus : {998'244'353ULL, 4'052'555'153'018'976'267ULL, 1ULL << 63}) {
      EXPECT_EQ(count_with("formula", problem_of(size), {.modulus = modulus}),
                modulo(expected, modulus));
    }
  }
}

TEST(Formula, TakesSidesOfAnyLength) {
  // Fibonacci numbers repeat every 1.5 * 10^9 modulo 10^9, and 2x0 has one tiling.
  EXPECT_EQ(count(problem_of("2x3e18"), {.modulus = 1'000'000'000}).value, 1);
  EXPECT_EQ(count(problem_of("1x2^63")).value, 1);
  EXPECT_EQ(count(problem_of("aztec:1e18"), {.modulus = 3}).value, 1);
  EXPECT_ERROR(limit, count(problem_of("10x1e18")), "--mod");
  EXPECT_ERROR(limit, count(problem_of("aztec:1e6")), "--mod");
  EXPECT_ERROR(limit, count(problem_of("1e12x1e12"), {.modulus = 7}), "memory");
}

TEST(Formula, IsChosenForPicturesOfItsShapes) {
  EXPECT_EQ(explain(problem_of("XXXXX/X..../X....")).method, "formula");
  EXPECT_EQ(explain(problem_of("X..X/..../..../X..X")).method, "formula");
  EXPECT_ERROR(bad_input, count_with("formula", problem_of(".../.X./...")),
               "determinant, pfaffian, profile");
}

}  // namespace
}  // namespace tilecount::test
