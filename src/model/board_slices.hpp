#pragma once

#include "model/board_instance.hpp"

namespace tilecount {

/// Null unless the board is a Strip.
std::shared_ptr<const Slices> slices_of(std::shared_ptr<const BoardInstance> instance,
                                        std::uint64_t further_reach);

}  // namespace tilecount
