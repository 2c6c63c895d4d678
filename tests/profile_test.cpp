#include <gtest/gtest.h>

#include <map>

#include "support/helpers.hpp"
#include "support/oracle.hpp"

namespace tilecount::test {
namespace {

// For boards too large to list: a map from the covered cells ahead to the ways to get there.
Integer matchings_by_map(const Board& board, bool monominoes) {
  const std::uint64_t width = board.extent().columns;
  std::map<std::uint64_t, Integer> ways{{0, 1}};
  for (const Cell& cell : cells_of(Board::rectangle(board.extent().rows, width))) {
    const bool is_cell = board.contains(cell);
    const bool right = board.contains({cell.row, cell.column + 1});
    const bool down = board.contains({cell.row + 1, cell.column});
    std::map<std::uint64_t, Integer> next;
    for (const auto& [ahead, count] : ways) {
      const bool needs_tile = is_cell && (ahead & 1) == 0;
      if (!needs_tile || monominoes) next[ahead >> 1] += count;
      if (needs_tile && right && (ahead & 2) == 0) next[(ahead | 2) >> 1] += count;
      if (needs_tile && down) next[(ahead | 1ULL << width) >> 1] += count;
    }
    ways = std::move(next);
  }
  return ways[0];
}

TEST(Profile, EqualsBacktrackingOnEveryMachineAndFromEverySide) {
  Random random(1);
  for (int round = 0; round < rounds(200); ++round) {
    const bool monominoes = random.chance(0.5);
    const Board board =
        monominoes ? random.board({random.between(1, 4), random.between(1, 6)}, 0.2)
                   : random.tileable_board(random.between(1, 7), random.between(1, 8), 0.05);
    SCOPED_TRACE(drawn(board));
    const std::vector<Tile> tiles = parse_tiles(monominoes ? "monomino,domino" : "domino");
    const Integer expected = backtrack_count({board, tiles});
    for (Options options : every_machine()) {
      const Board view = random.pick<Board>({board, transposed(board), mirrored(board)});
      ASSERT_EQ(count_with("profile", {view, tiles}, options), expected);
      options.modulus = random.modulus();
      ASSERT_EQ(count_with("profile", {view, tiles}, options), modulo(expected, *options.modulus));
    }
  }
}

TEST(Profile, EqualsAMapSweepWhereTheTableIsBlocked) {
  Random random(2);
  const std::vector<Tile> tiles = parse_tiles("monomino,domino");
  for (int round = 0; round < rounds(4); ++round) {
    const Board board = random.board({random.between(14, 17), 14}, 0.02);
    SCOPED_TRACE(drawn(board));
    const Integer expected = matchings_by_map(board, true);
    for (Options options : every_machine()) {
      ASSERT_EQ(count_with("profile", {transposed(board), tiles}, options), expected);
      options.modulus = random.modulus();
      ASSERT_EQ(count_with("profile", {board, tiles}, options), modulo(expected, *options.modulus));
    }
  }
}

// Half of the holes of a random board, and their images after a half-turn.
Board symmetric_board(Random& random, Extent extent, double holes) {
  Board board = Board::box(extent.rows, extent.columns, extent.layers);
  const std::vector<Cell> cells = cells_of(board);
  for (std::size_t i = 0; 2 * i < cells.size(); ++i) {
    if (random.chance(holes)) board.block(cells[i]).block(cells[cells.size() - 1 - i]);
  }
  return board;
}

bool is_halved(const TilingProblem& problem, const Options& options) {
  return explain(problem, options).why.find("half of the board") != std::string::npos;
}

TEST(Profile, HalfASweepEqualsBacktracking) {
  Random random(4);
  for (int tries = 0, halved = 0; halved < rounds(200); ++tries) {
    ASSERT_LT(tries, 30 * rounds(200));
    const Extent extent = random.chance(0.2) ? Extent{2, 2, random.between(2, 6)}
                                             : Extent{random.between(1, 3), random.between(2, 8)};
    TilingProblem problem{symmetric_board(random, extent, 0.05)};
    const auto tiles = random.pick<std::string>(
        {"domino", "monomino,domino", "monomino,L3", "domino,I3", "monomino,O4", "domino,T4"});
    problem.tiles = parse_tiles(tiles);
    if (extent.layers == 1) problem.board.set_wrap(random.pick<Wrap>({Wrap::none, Wrap::cylinder}));
    if (random.chance(0.3)) problem.moves = Moves::fixed;
    Options options =
        random.pick(every_machine({.modulus = random.modulus(), .method = "profile"}));
    options.order = random.pick<std::string>({"", "columns", "diagonals", "anti-diagonals"});
    SCOPED_TRACE(drawn(problem.board) + " " + tiles + " " + options.order);
    if (!is_halved(problem, options)) continue;
    ++halved;
    ASSERT_EQ(count(problem, options).value, modulo(backtrack_count(problem), *options.modulus));
  }
}

TEST(Profile, HalfASweepEqualsAMapSweepWhereTheTableIsBlocked) {
  Random random(5);
  int halved = 0;
  for (int round = 0; round < rounds(5); ++round) {
    const Extent extent{random.between(13, 16), random.between(13, 14)};
    const TilingProblem problem{symmetric_board(random, extent, 0.01),
                                parse_tiles("monomino,domino")};
    SCOPED_TRACE(drawn(problem.board));
    const Integer expected = matchings_by_map(problem.board, true);
    for (Options options : every_machine({.method = "profile"})) {
      options.order = random.pick<std::string>({"rows", "columns", "diagonals"});
      ASSERT_EQ(count(problem, options).value, expected);
      options.modulus = random.modulus();
      halved += is_halved(problem, options) ? 1 : 0;
      ASSERT_EQ(count(problem, options).value, modulo(expected, *options.modulus));
    }
  }
  EXPECT_GT(halved, 0);
}

TEST(Profile, GivesPublishedValuesWithTwoLevelsOfBlocks) {
  // Kai Liang, arXiv:2503.17698.
  const Integer expected(
      "194786005573531102335224834601515198314992129429232222799494508286271698655525446641892083"
      "24046148975664925677335");
  const TilingProblem square = problem_of("20x20", "monomino,domino");
  EXPECT_EQ(count_with("profile", square), expected);
  for (Options options : every_machine()) {
    for (const std::uint64_t modulus : {1ULL << 31, 1ULL << 63}) {
      options.modulus = modulus;
      EXPECT_EQ(count_with("profile", square, options), modulo(expected, modulus));
    }
  }
}

TEST(Profile, SweepsLongBoardsInStretches) {
  Random random(3);
  const std::vector<Tile> tiles = parse_tiles("monomino,domino");
  for (int round = 0; round < rounds(4); ++round) {
    const Board narrow = random.board({random.between(5000, 7000), 4}, 0.01);
    const Integer expected = matchings_by_map(narrow, true);
    const Options options{.modulus = random.modulus()};
    EXPECT_EQ(count_with("profile", {narrow, tiles}), expected);
    for (const Board& board : {narrow, transposed(narrow)}) {
      EXPECT_EQ(count_with("profile", {board, tiles}, options), modulo(expected, *options.modulus));
    }
  }
}

TEST(Profile, NeedsFourBytesForEachMask) {
  const Options options{.modulus = 1'000'000'007, .method = "profile", .threads = 2};
  for (const char* size : {"26x26", "26x40", "3000x26"}) {
    const Plan plan = explain(problem_of(size, "monomino,domino"), options);
    EXPECT_EQ(plan.width, 26U);
    EXPECT_LT(plan.bytes, 4 * 0x1p26 + 2e6);
  }
}

TEST(Profile, ChoosesANarrowOrder) {
  const Options options{.method = "profile"};
  EXPECT_LE(explain(problem_of("aztec:20"), options).width, 22U);  // its rows have 40 cells
  Board ring = Board::rectangle(60, 60);
  for (const Cell& cell : cells_of(Board::rectangle(54, 54)))
    ring.block({cell.row + 3, cell.column + 3});
  EXPECT_LE(explain({ring}, options).width, 8U);
}

TEST(Profile, BendsItsFrontierThroughHoles) {
  Random random(7);
  const std::vector<Tile> tiles = parse_tiles("monomino,domino");
  for (int round = 0; round < rounds(20); ++round) {
    const Board board = random.board({random.between(2, 14), random.between(2, 12)}, 0.1);
    SCOPED_TRACE(drawn(board));
    for (const char* method : {"profile", "frontier"}) {
      ASSERT_EQ(count_with(method, {board, tiles}, {.check = true, .order = "narrowest found"}),
                matchings_by_map(board, true));
    }
  }
  const TilingProblem large{random.board({28, 28}, 0.03), tiles};
  EXPECT_LT(explain(large, {.method = "profile"}).width,
            explain(large, {.method = "profile", .order = "diagonals"}).width);
}

}  // namespace
}  // namespace tilecount::test
