#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tilecount/tiling.hpp"

namespace tilecount {

/// The tile or the set of tiles with this name, in any letter case; empty if there is none.
/// The members of a set are numbered as sets from 1 up.
std::vector<Tile> named_tiles(std::string_view name);

/// The grid of the tiles with this name; `square` if there are none.
Grid grid_of_name(std::string_view name);

/// The known name nearest to a misspelt one; empty if none is near.
std::string nearest_tile_name(std::string_view name);

}  // namespace tilecount
