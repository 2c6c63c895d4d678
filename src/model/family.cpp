#include "tilecount/family.hpp"

#include <algorithm>

#include "arith/integers.hpp"
#include "lattice/strip.hpp"
#include "model/family.hpp"
#include "model/problem.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

Integer value_at(const Linear& linear, const Integer& n) {
  return static_cast<long>(linear.slope) * n + static_cast<long>(linear.offset);
}

std::uint64_t size_at(const Linear& linear, std::uint64_t n, std::string_view what) {
  const Integer value = value_at(linear, to_integer(n));
  if (value < 0) {
    bad_input("at N = {}, {} would be {}; start later, or write the family so that it starts at 0",
              n, what, value.get_str());
  }
  if (value > to_integer(std::uint64_t{1} << 63)) bad_input("at N = {}, {} is above 2^63", n, what);
  return value.get_ui();
}

Board outline_at(const Family& family, std::uint64_t n) {
  std::vector<std::uint64_t> sides;
  sides.reserve(family.sides.size());
  for (const Linear& linear : family.sides) sides.push_back(size_at(linear, n, "a side"));
  if (sides.size() > 3) bad_input("a family has at most three sides");
  if (sides.empty()) return family.base.board;
  if (sides.size() == 1) return Board::aztec(sides[0]);
  return Board::box(sides[0], sides[1], sides.size() == 3 ? sides[2] : 1);
}

// Whether the position, which is outside a side of this length now, will be inside for good.
bool comes_inside(const Family& family, const Linear& position, std::size_t axis) {
  const Integer far = Integer(1) << 80;
  Integer length = 1;
  if (family.sides.size() == 1 && axis < 2) length = 2 * value_at(family.sides[0], far);
  if (family.sides.size() > 1 && axis < family.sides.size())
    length = value_at(family.sides[axis], far);
  const Integer place = abs(value_at(position, far));
  return place != 0 && place <= length;
}

// Rows, columns and layers. Those of a board that does not change are left 0.
std::array<Linear, 3> sides_of(const Family& family) {
  std::array<Linear, 3> sides{};
  std::copy_n(family.sides.begin(), std::min(family.sides.size(), sides.size()), sides.begin());
  if (family.sides.size() == 1) sides[1] = sides[0];
  if (family.layers) sides[2] = *family.layers;
  return sides;
}

}  // namespace

TilingProblem Family::member(std::uint64_t n) const {
  TilingProblem problem = base;
  problem.board = outline_at(*this, n).set_wrap(base.board.wrap());
  Extent extent = problem.board.extent();
  for (const std::array<Linear, 3>& block : blocks) {
    Cell cell;
    bool is_inside = extent.rows > 0 && extent.columns > 0 && extent.layers > 0;
    for (std::size_t axis = 0; axis < 3 && is_inside; ++axis) {
      const Integer place = value_at(block[axis], to_integer(n));
      const Integer length = to_integer(side(extent, axis));
      is_inside = place != 0 && abs(place) <= length;
      if (is_inside) coordinate(cell, axis) = Integer(place + (place > 0 ? -1 : length)).get_si();
      if (is_inside || (place != 0 && comes_inside(*this, block[axis], axis))) continue;
      bad_input(
          "a --block names the {} {}, which is outside the board at N = {}; count from 1, or from "
          "-1 at the far end",
          axis == 0   ? "row"
          : axis == 1 ? "column"
                      : "layer",
          place.get_str(), n);
    }
    if (is_inside) problem.board.block(cell);
  }
  if (layers) problem.board = problem.board.stacked(size_at(*layers, n, "--layers"));
  for (const Limit& limit : limits) {
    if (limit.tile >= problem.tiles.size()) bad_input("a limit is for a tile that is not there");
    Copies& copies = problem.tiles[limit.tile].copies = {size_at(limit.least, n, "a limit")};
    if (limit.most) copies.most = size_at(*limit.most, n, "a limit");
  }
  return problem;
}

std::string why_no_strip(const Family& family) {
  const auto moves = [](const Linear& linear) { return linear.slope != 0; };
  const std::array<Linear, 3> sides = sides_of(family);
  const auto growing = std::ranges::count_if(sides, moves);
  if (growing > 1) {
    return "more than one side grows, so the counts grow too fast for a linear recurrence; fix all "
           "sides but one, as in 6xN";
  }
  if (growing == 0 || std::ranges::find_if(sides, moves)->slope < 0) {
    return "no side grows with N; write a strip like 6xN";
  }
  const auto block_moves = [&](const auto& block) { return std::ranges::any_of(block, moves); };
  const auto limit_moves = [&](const Family::Limit& limit) {
    return moves(limit.least) || moves(limit.most.value_or(Linear{}));
  };
  if (std::ranges::any_of(family.blocks, block_moves)) {
    return "a --block moves with N; count it from an end instead, as in 1,-1";
  }
  return std::ranges::any_of(family.limits, limit_moves) ? "a limit on copies moves with N" : "";
}

std::optional<Task> long_member_of(const Family& family, Modulus modulus) {
  if (!why_no_strip(family).empty()) return std::nullopt;
  const std::array<Linear, 3> sides = sides_of(family);
  const auto* const growing = std::ranges::find_if(sides, &Linear::slope);
  const auto axis = static_cast<std::size_t>(growing - sides.begin());
  Family stretched = family;
  (axis == 2 && stretched.layers ? *stretched.layers : stretched.sides[axis]) = {
      0, std::int64_t{1} << 40};
  // Holes that go through all layers make no strip along any other side.
  if (axis != 2 && family.layers && !family.blocks.empty()) return std::nullopt;
  const TilingProblem member = stretched.member(0);
  Task task = task_of(member, modulus);
  const std::shared_ptr<const Slices> slices = task.instance->slices();
  if (!slices || longest_axis(member.board.extent()) != axis || !slices->has_short_strip()) {
    return std::nullopt;
  }
  // A shorter strip may lack a block, have other symmetries or, as one layer, be flat.
  std::uint64_t settled = axis == 2 ? 2 : 0;
  if (task.up_to_symmetry)
    settled = std::max(settled, slices->breadth() + 4 * slices->margin() + 1);
  task.series = {*growing, std::max(settled, 2 * slices->margin())};
  return task;
}

}  // namespace tilecount
