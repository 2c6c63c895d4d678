#pragma once

#include "tilecount/board.hpp"

namespace tilecount {

/// Throws unless the board's tilings by dominoes can have heights.
void require_heights(const Board& board);

}  // namespace tilecount
