#pragma once

#include "instance/instance.hpp"

namespace tilecount {

/// The board must be an exact cover. The first placements are its `usable_options`.
SharedInstance exact_cover_instance(const Board& board);

}  // namespace tilecount
