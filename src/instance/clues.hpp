#pragma once

#include <vector>

#include "tilecount/board.hpp"
#include "tilecount/filling.hpp"

namespace tilecount {

/// Throws unless `given` is empty, or a grid of marks of the problem's size.
void require_fitting(const Filling& given, const FillingProblem& problem);

/// The given cells, or all open. Throws if the grid is too large to hold.
Filling starting_grid(const FillingProblem& problem);
std::vector<Cell> open_cells(const Filling& grid);
Filling transposed(const Filling& grid);

}  // namespace tilecount
