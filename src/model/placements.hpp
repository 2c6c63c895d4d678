#pragma once

#include <vector>

#include "instance/cover.hpp"
#include "model/pieces.hpp"

namespace tilecount {

/// The index of the cell by which a shape is laid: its first in its leftmost column. A twisted seam
/// keeps that column, so each placement has just one position with this cell on the board.
std::size_t anchor_of(const Shape& shape);

/// Whether the shape fits the board's bounding box, or could with the help of its seams.
bool fits_extent(const Shape& shape, const Board& board);

/// An upper bound on the size of Cover::covered.
double cover_entries(const Board& board, const Pieces& pieces);
/// And on Cover::bytes.
double cover_bytes(const Board& board, const Pieces& pieces);

/// Cells come in reading order, and placements by anchor, then piece, then orientation. Pieces
/// limited to 0 copies get none. Weights have the same numbers on any board.
Cover cover_of(const Board& board, const Pieces& pieces);

/// A placement's cells before any seam folds them back onto the board.
std::vector<Cell> unwrapped_cells(const Cover& cover, const Placement& placement,
                                  const std::vector<Cell>& positions, const Pieces& pieces);

/// The most by which the cells of a usable piece differ along an axis.
std::uint64_t reach_along(const Pieces& pieces, std::size_t axis);

}  // namespace tilecount
