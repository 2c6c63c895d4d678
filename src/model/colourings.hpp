#pragma once

#include <optional>
#include <string>

#include "model/pieces.hpp"

namespace tilecount {

/// A colouring in stripes that shows why there is no tiling, in words. The area must allow one.
std::optional<std::string> colouring_obstacle(const Board& board, const Pieces& pieces);

}  // namespace tilecount
