#pragma once

#include <string_view>

#include "tilecount/parse.hpp"

namespace tilecount {

/// Adds the tiles of one entry of `--tiles`: a name or @FILE, perhaps with limits after a colon.
void append_tiles(TileList& list, std::string_view entry, bool is_board_flat);

}  // namespace tilecount
