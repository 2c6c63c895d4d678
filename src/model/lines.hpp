#pragma once

#include "model/tile_instance.hpp"

namespace tilecount {

/// Throws where a problem's lines make no sense, or come with what only tiles can take.
void require_valid_lines(const TilingProblem& problem);

/// "spanning path", as messages call one way.
std::string describe(const Lines& lines);

/// The `edges` have just the first of the `pieces` on their board.
SharedInstance line_instance(std::shared_ptr<const TileInstance> edges, const Pieces& pieces,
                             Lines lines);

}  // namespace tilecount
