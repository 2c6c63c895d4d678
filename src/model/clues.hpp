#pragma once

#include <vector>

#include "tilecount/board.hpp"
#include "tilecount/filling.hpp"

namespace tilecount {

/// The given cells, or all open. Throws if the grid is too large to hold.
Filling starting_grid(const FillingProblem& problem);
std::vector<Cell> open_cells(const Filling& grid);
Filling transposed(const Filling& grid);

}  // namespace tilecount
