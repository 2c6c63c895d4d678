#pragma once

#include "instance/structure.hpp"
#include "model/pieces.hpp"

namespace tilecount {

/// Null unless the board is long and narrow, and has no seam across its length.
std::shared_ptr<const Stretches> stretches_of(const Board& board, const Pieces& pieces);

/// Each takes `step` slices across the axis.
std::shared_ptr<const Stretches> stretches_along(const Board& board, const Pieces& pieces,
                                                 std::size_t axis, std::uint64_t step);

}  // namespace tilecount
