#pragma once

#include "tilecount/board.hpp"

namespace tilecount {

/// The cells in the box of size `extent` at `corner`, shifted to the origin, with no wrap.
/// The corner must start a unit cell. It takes time in proportion to that box, however large the
/// board is.
Board crop(const Board& board, const Cell& corner, const Extent& extent);

}  // namespace tilecount
