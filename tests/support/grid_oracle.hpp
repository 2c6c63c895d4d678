#pragma once

#include <vector>

#include "tilecount/tiling.hpp"

namespace tilecount::test {

/// Lists the tilings of a board on any grid by these shapes, in any number. It knows a grid only by
/// the lengths and angles of its axes, and finds its turns by trying all small matrices. The moves
/// are free or rotate, and no seam is twisted.
std::uint64_t count_on_any_grid(const TilingProblem& problem,
                                const std::vector<std::vector<Cell>>& shapes);

}  // namespace tilecount::test
