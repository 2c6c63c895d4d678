#pragma once

#include <optional>
#include <string>

#include "model/pieces.hpp"
#include "tilecount/board.hpp"

namespace tilecount {

/// Why there is no tiling, where the area or the colours show it. The board may be of any size.
std::optional<std::string> find_obstacle(const Board& board, const Pieces& pieces);

}  // namespace tilecount
