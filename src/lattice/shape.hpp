#pragma once

#include <vector>

#include "lattice/lattice.hpp"
#include "tilecount/tiling.hpp"

namespace tilecount {

/// Distinct cells in reading order, shifted so that the least row, unit cell and layer are 0.
using Shape = std::vector<Cell>;

/// The most cells in a tile, and the longest side of its bounding box.
inline constexpr std::int64_t most_tile_cells = 10'000;

/// The least row, column and layer among cells, of which there must be some. The column is rounded
/// down to a multiple of the grid's period.
Cell low_corner(const std::vector<Cell>& cells, std::int64_t period = 1);
Shape to_shape(std::vector<Cell> cells, std::int64_t period = 1);
Shape turned(Shape shape, const Turn& turn);
Extent extent_of(const Shape& shape);
bool is_connected(const Shape& shape, Grid grid = Grid::square);

/// Throws if they are past those limits. Messages call them `what`.
void require_tile_size(const std::vector<Cell>& cells, std::string_view what);

/// The turns of a grid that the moves allow, the identity first.
std::vector<Turn> turns_of(Grid grid, Moves moves);

/// The different images of a shape under the moves, sorted. On a flat board a flat shape stays in
/// its plane, so that `rotate` cannot turn it over.
std::vector<Shape> orientations(const Shape& shape, Grid grid, Moves moves, bool flat_board);

/// All connected shapes of so many cells that are no shifts of each other, sorted.
std::vector<Shape> polyforms(std::size_t size, Grid grid, bool are_flat);

}  // namespace tilecount
