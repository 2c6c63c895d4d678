#pragma once

#include "jobs/request.hpp"
#include "jobs/result.hpp"

namespace tilecount {

/// Whether the request is for a grid with clues. Throws if it has options of both kinds.
bool asks_for_clues(const Request& request);
ClueGrid clue_grid(const Request& request);

/// It starts from the picture, if there is one.
FillingSolution solve(const ClueGrid& grid, const Options& options, Effort effort);

}  // namespace tilecount
