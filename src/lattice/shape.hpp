#pragma once

#include <array>
#include <vector>

#include "tilecount/tiling.hpp"

namespace tilecount {

/// Distinct cells in reading order, with 0 as the least row, column and layer.
using Shape = std::vector<Cell>;

/// The most cells in a tile, and the longest side of its bounding box.
inline constexpr std::int64_t most_tile_cells = 10'000;

/// A rotation or reflection about the origin. Axes are numbered row, column, layer.
struct Turn {
  std::array<std::size_t, 3> source;  ///< The axis from which each coordinate is taken.
  std::array<std::int64_t, 3> sign;

  [[nodiscard]] Cell operator()(const Cell& cell) const;
  [[nodiscard]] Shape operator()(const Shape& shape) const;
  /// `first`, then this.
  [[nodiscard]] Turn after(const Turn& first) const;
  [[nodiscard]] bool mirrors() const;
  [[nodiscard]] bool keeps_layers() const { return source[2] == 2 && sign[2] == 1; }
  friend bool operator==(const Turn&, const Turn&) = default;
};

inline constexpr Turn no_turn{{0, 1, 2}, {1, 1, 1}};
/// What crossing a twisted seam does.
inline constexpr Turn upside_down{{0, 1, 2}, {-1, 1, 1}};

/// The 48 turns of a cube, the identity first.
std::vector<Turn> all_turns();

/// The least row, column and layer among cells, of which there must be some.
Cell low_corner(const std::vector<Cell>& cells);
Shape to_shape(std::vector<Cell> cells);
Extent extent_of(const Shape& shape);
bool is_connected(const Shape& shape);
/// Cells with an even sum of coordinates, less those with an odd sum.
std::int64_t colour_excess(const Shape& shape);

/// The different images of a shape under the moves, sorted. On a flat board a flat shape stays in
/// its plane, so that `rotate` cannot turn it over.
std::vector<Shape> orientations(const Shape& shape, Moves moves, bool flat_board);

}  // namespace tilecount
