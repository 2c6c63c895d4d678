#pragma once

#include <string_view>
#include <vector>

#include "tilecount/tiling.hpp"

namespace tilecount {

/// Adds the tiles of one entry of `--tiles`: a name or @FILE, perhaps with limits after a colon.
void append_tiles(std::vector<Tile>& tiles, std::string_view entry);

}  // namespace tilecount
