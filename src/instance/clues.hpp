#pragma once

#include <vector>

#include "tilecount/board.hpp"
#include "tilecount/colour_nonogram.hpp"

namespace tilecount {

/// Those of a filling, the background's first.
std::string marks_of(const FillingProblem& problem);
std::string marks_of(const ColourNonogram& problem);

/// With the one colour '#'. The problem must have runs.
ColourNonogram in_one_colour(const FillingProblem& problem);
/// The other way, for a puzzle with one colour at most.
FillingProblem in_black(const ColourNonogram& problem);
/// Throws where colours or runs make no sense.
void require_valid(const ColourNonogram& problem);

/// Each is for a FillingProblem or a ColourNonogram.
/// Throws unless `given` is empty, or a grid of marks of the problem's size.
template <class Problem>
void require_fitting(const Filling& given, const Problem& problem);
/// The given cells, or all open. Throws if the grid is too large to hold.
template <class Problem>
Filling starting_grid(const Problem& problem);

std::vector<Cell> open_cells(const Filling& grid);
Filling transposed(const Filling& grid);

}  // namespace tilecount
