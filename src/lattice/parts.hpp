#pragma once

#include <cstdint>
#include <vector>

#include "tilecount/board.hpp"

namespace tilecount {

/// Cells with no neighbour in another part.
struct Part {
  Board board;  ///< Shifted into its own bounding box.
  Cell first;   ///< Its first cell on the whole board.
  std::uint64_t copies = 1;
};

/// The parts of a board that does not wrap. Parts that are shifts of each other come as one.
std::vector<Part> split_into_parts(const Board& board);

}  // namespace tilecount
