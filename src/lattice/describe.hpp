#pragma once

#include <string>

#include "tilecount/board.hpp"

namespace tilecount {

/// "8x8" or "3x4x5".
std::string describe(const Extent& extent);
/// "the 8x8 board" or "the graph".
std::string describe(const Board& board);
/// With its column counted from the start of its row, as users count it.
inline Cell counted_in_row(const Cell& cell, const Board& board) {
  return cell - Cell{0, board.span_of_row(cell.row).first_column};
}

/// "row 2, column 5", counted from 1; with the layer unless the board is flat.
std::string describe(const Cell& cell, const Board& board);

}  // namespace tilecount
