#pragma once

#include "model/board_instance.hpp"

namespace tilecount {

/// Across the longest side. Null for a board that is no box, or has holes far from its ends.
std::shared_ptr<const Slices> slices_of(std::shared_ptr<const BoardInstance> instance);

}  // namespace tilecount
