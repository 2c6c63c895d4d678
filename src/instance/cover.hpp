#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "instance/lists.hpp"
#include "model/pieces.hpp"
#include "tilecount/board.hpp"

namespace tilecount {

/// One way to lay a piece.
struct Placement {
  std::uint32_t begin = 0;  ///< Where its cells start in Cover::covered.
  std::uint32_t size = 0;
  std::uint32_t piece = 0;
  std::uint16_t orientation = 0;
  std::uint16_t copies = 1;  ///< How many of the piece it uses up; more than 1 only in a quotient.
};

/// A tiling problem with the geometry taken out: choose placements that cover each cell once.
/// Tiles, boxes and wraps differ only in their placements, so the methods need not know of them.
struct Cover {
  std::vector<Cell> cells;  ///< Positions serve only to choose the order of a sweep.
  std::vector<Placement> placements;
  std::vector<std::uint32_t> covered;
  std::vector<Copies> limits;  ///< For each piece.

  /// They come in the order of the orientation's own cells.
  [[nodiscard]] std::span<const std::uint32_t> cells_of(const Placement& placement) const {
    return std::span(covered).subspan(placement.begin, placement.size);
  }
  [[nodiscard]] std::size_t bytes() const {
    return cells.size() * sizeof(Cell) + placements.size() * sizeof(Placement) +
           covered.size() * sizeof(std::uint32_t);
  }

  /// Appends a placement, and fills in its `begin` and `size`.
  void add(Placement placement, std::span<const std::uint32_t> under);
};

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
/// limited to 0 copies get none.
Cover cover_of(const Board& board, const Pieces& pieces);

/// A placement's cells before any seam folds them back onto the board.
std::vector<Cell> unwrapped_cells(const Cover& cover, const Placement& placement,
                                  const Pieces& pieces);

/// A proved upper bound on the logarithm to base 2 of the number of tilings. It also bounds the
/// ways to cover the first cells of any sweep whose positions are `ranks`, if those are given.
double count_bits_bound(const Cover& cover, std::span<const std::uint32_t> ranks = {});

/// The same for each slice of a strip, from one whose `taken` cells come first, and all that they
/// reach.
double slice_bits_bound(const Cover& cover, std::span<const std::uint32_t> ranks,
                        std::size_t taken);

/// For each cell, the placements that cover it.
Lists placements_by_cell(const Cover& cover);

}  // namespace tilecount
