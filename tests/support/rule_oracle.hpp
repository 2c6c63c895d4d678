#pragma once

#include <set>
#include <string>
#include <vector>

#include "tilecount/tilecount.hpp"

namespace tilecount::test {

/// Each tile's name, and its cells as they lie before any seam folds them, the first on the board.
using Way = std::set<std::pair<std::string, std::vector<Cell>>>;

/// Tries every way to fill a small board, and keeps those that obey the rules and the limits. It
/// shares no code with the library. Patterns need a flat board of squares, tiles one with no
/// twisted seam, and sets of every size must be written out.
std::vector<Way> ways_by_trial(const TilingProblem& problem);

/// Gaps are left out of both.
Way as_way(const Tiling& tiling, const Board& board);

/// On a flat board of squares with no seam, under all its symmetries. Tiles keep their names.
std::size_t orbits_among(const std::vector<Way>& ways, const Board& board);

}  // namespace tilecount::test
