#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/lists.hpp"
#include "model/pieces.hpp"
#include "tilecount/board.hpp"

namespace tilecount {

/// One way to lay a piece.
struct Placement {
  std::uint32_t begin = 0;  ///< Where its cells start in Cover::covered.
  std::uint32_t size = 0;
  std::uint32_t piece = 0;
  std::uint32_t orientation = 0;
};

/// A tiling problem with the geometry taken out: choose placements that cover each cell once.
/// Tiles, boxes and wraps differ only in their placements, so the methods need not know of them.
struct Cover {
  std::vector<Cell> cells;  ///< Positions serve only to choose the order of a sweep.
  std::vector<Placement> placements;
  std::vector<std::uint32_t> covered;

  /// The first is where the orientation's first cell lies.
  [[nodiscard]] std::span<const std::uint32_t> cells_of(const Placement& placement) const {
    return std::span(covered).subspan(placement.begin, placement.size);
  }
};

/// An upper bound on the size of Cover::covered.
double cover_entries(const Board& board, const Pieces& pieces);

/// Cells come in reading order. Pieces limited to 0 copies get no placements.
Cover cover_of(const Board& board, const Pieces& pieces);

/// A proved upper bound on the logarithm to base 2 of the number of tilings.
double count_bits_bound(const Cover& cover);

/// For each cell, the placements that cover it.
Lists placements_by_cell(const Cover& cover);

}  // namespace tilecount
