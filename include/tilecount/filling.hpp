#pragma once

#include <cstdint>
#include <vector>

namespace tilecount {

/// A grid of filled and empty cells. Each line starts with exactly so many filled cells, then an
/// empty one or the edge; the rest of the line is free. Rows start at the left, columns at the top.
struct LeadingClues {
  std::vector<std::uint64_t> rows;
  std::vector<std::uint64_t> columns;
};

}  // namespace tilecount
