#pragma once

#include "draw/key.hpp"

namespace tilecount {

/// A board with layers, seen from above and aside, with layer 1 at the bottom. Where the tiles are
/// few they are drawn apart. Empty if the cells are too many to make out.
Scene solid_view(const Board& board, const Tiling& tiling, const Key& key, double pixels);

}  // namespace tilecount
