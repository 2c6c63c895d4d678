#include <gtest/gtest.h>

#include "support/helpers.hpp"
#include "support/oracle.hpp"

namespace tilecount::test {
namespace {

Board stacked_cell_by_cell(const Board& flat, std::uint64_t layers) {
  std::vector<tilecount::Run> runs;
  for (std::int64_t layer = 0; layer < static_cast<std::int64_t>(layers); ++layer) {
    for (const Cell& cell : cells_of(flat)) runs.push_back({{cell.row, cell.column, layer}, 1});
  }
  return Board::from_runs({flat.extent().rows, flat.extent().columns, layers}, runs)
      .set_wrap(flat.wrap());
}

TEST(Layers, AStackIsTheBoardOfAllItsCells) {
  Random random(3);
  for (int round = 0; round < rounds(25); ++round) {
    Board flat = random.board({random.between(2, 3), 2}, 0.25);
    if (random.chance(0.3)) flat.set_wrap(Wrap::cylinder);
    if (flat.area() == 0) continue;
    Family family{{flat, parse_tiles(random.pick<std::string>(
                             {"domino", "monomino,domino", "domino,monomino:2"}))}};
    family.base.up_to_symmetry = random.chance(0.4);
    family.layers = {static_cast<std::int64_t>(random.between(1, 2)), 0};
    const auto compare = [&](std::uint64_t n, const Count& term) {
      TilingProblem listed = family.member(n);
      listed.board = stacked_cell_by_cell(flat, listed.board.extent().layers);
      ASSERT_EQ(family.member(n).board.runs(), listed.board.runs());
      ASSERT_EQ(family.member(n).board.colour_excess(), listed.board.colour_excess());
      ASSERT_EQ(term.value, count(listed).value) << drawn(flat) << " at " << n;
      ASSERT_EQ(term.value, count(family.member(n)).value) << drawn(flat) << " at " << n;
      if (listed.board.area() <= 14) {
        ASSERT_EQ(term.value, backtrack_count(listed));
      }
    };
    sequence(family, {0, 12}, compare);
  }
}

TEST(Layers, AStackOfAnyHeightCostsNothing) {
  // Three cells in a bent row, stacked, are the 3xN rectangle folded: OEIS A001835.
  const Board bent = Board::rectangle(2, 2).block({0, 0});
  const Options options{.modulus = 1'000'000'007};
  EXPECT_EQ(count(TilingProblem{bent.stacked(1ULL << 60)}, options).value,
            count(TilingProblem{Board::rectangle(3, 1ULL << 60)}, options).value);
  Family family{{bent}};
  family.layers = {2, 0};
  EXPECT_EQ(recurrence(family).signature, (std::vector<Integer>{4, -1}));
  EXPECT_ERROR(bad_input, Board::box(2, 2, 2).stacked(2), "not for a box");
}

TEST(Layers, AStackOfLongStripsIsAStrip) {
  const Options options{.modulus = 1'000'000'007};
  const std::uint64_t length = 1ULL << 50;
  const Board stack = Board::rectangle(2, length).block({0, 0}).stacked(2);
  const Board box = Board::box(2, length, 2).block({0, 0, 0}).block({0, 0, 1});
  EXPECT_EQ(count(TilingProblem{stack}, options).value, count(TilingProblem{box}, options).value);
  Family stacks = parse_family("2xN", "domino", {"1,1"});
  stacks.layers = {0, 2};
  EXPECT_EQ(recurrence(stacks).numerator,
            recurrence(parse_family("2xNx2", "domino", {"1,1,1", "1,1,2"})).numerator);
}

}  // namespace
}  // namespace tilecount::test
