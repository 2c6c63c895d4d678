#pragma once

#include <array>
#include <vector>

#include "tilecount/board.hpp"

namespace tilecount {

/// Axes are numbered row, column, layer.
inline std::int64_t& coordinate(Cell& cell, std::size_t axis) {
  return axis == 0 ? cell.row : axis == 1 ? cell.column : cell.layer;
}
inline std::int64_t coordinate_of(Cell cell, std::size_t axis) { return coordinate(cell, axis); }
inline std::uint64_t& side(Extent& extent, std::size_t axis) {
  return axis == 0 ? extent.rows : axis == 1 ? extent.columns : extent.layers;
}
inline std::uint64_t side_of(Extent extent, std::size_t axis) { return side(extent, axis); }

inline Cell operator*(std::int64_t times, const Cell& step) {
  return {times * step.row, times * step.column, times * step.layer};
}

inline std::int64_t floor_divide(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// A rotation or reflection of a grid, about a point that all of its turns keep.
struct Turn {
  /// What becomes of the steps from a unit cell to the next in its column, row and stack.
  std::array<Cell, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  /// What becomes of the cells of the first unit cell; see Lattice::period.
  std::vector<Cell> first_cells{Cell{}};

  [[nodiscard]] Cell operator()(const Cell& cell) const;
  /// `first`, then this.
  [[nodiscard]] Turn after(const Turn& first) const;
  [[nodiscard]] std::int64_t period() const { return std::ssize(first_cells); }
  [[nodiscard]] bool mirrors() const;
  /// Whether it maps the slices across this axis to each other.
  [[nodiscard]] bool keeps_slices(std::size_t axis) const;
  [[nodiscard]] bool reverses(std::size_t axis) const {
    return coordinate_of(axes[axis], axis) < 0;
  }
  [[nodiscard]] bool keeps_layers() const { return keeps_slices(2) && !reverses(2); }
  /// Whether it reverses every direction or, on a flat board, every one in the plane.
  [[nodiscard]] bool is_half_turn(bool is_flat) const {
    return axes == std::array<Cell, 3>{{{-1, 0}, {0, -period()}, {0, 0, is_flat ? 1 : -1}}};
  }
  friend bool operator==(const Turn&, const Turn&) = default;
};

/// The 48 turns of a cube, the identity first. Checkpoints and seeds depend on their order.
std::vector<Turn> turns_of_a_cube();

/// All that these make up, the identity first. The first must be a mirror.
std::vector<Turn> group_of(const std::vector<Turn>& generators);

}  // namespace tilecount
