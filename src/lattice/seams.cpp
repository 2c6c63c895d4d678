#include "lattice/seams.hpp"

#include <algorithm>

#include "lattice/lattice.hpp"

namespace tilecount {

Folded fold(Cell position, const Board& board) {
  bool flipped = false;
  if (board.wrap() == Wrap::none) return {position};
  for (const std::size_t axis : {1U, 0U, 2U}) {
    const auto length = static_cast<std::int64_t>(side_of(board.extent(), axis));
    if (!joins(board.wrap(), axis)) continue;
    const std::int64_t laps = floor_divide(coordinate(position, axis), length);
    coordinate(position, axis) -= laps * length;
    if (axis != 1 || laps % 2 == 0 || !is_twisted(board.wrap())) continue;
    flipped = true;
    position.row = static_cast<std::int64_t>(board.extent().rows) - 1 - position.row;
  }
  return {position, flipped};
}

bool keeps_seams(const Turn& turn, const Board& board) {
  const Wrap wrap = board.wrap();
  if (is_twisted(wrap)) return turn.keeps_slices(0) && turn.keeps_slices(1);
  const Lattice& lattice = lattice_of(board);
  const Extent sides = lattice.in_units(board.extent());
  constexpr std::array<std::size_t, 3> axes{0, 1, 2};
  return std::ranges::all_of(axes, [&](std::size_t axis) {
    const auto is_its_image = [&](std::size_t other) {
      const Cell& step = lattice.turns.front().axes[other];
      return joins(wrap, other) && side_of(sides, other) == side_of(sides, axis) &&
             (turn.axes[axis] == step || turn.axes[axis] == -1 * step);
    };
    return !joins(wrap, axis) || std::ranges::any_of(axes, is_its_image);
  });
}

}  // namespace tilecount
