#pragma once

#include "io/text.hpp"
#include "tilecount/board.hpp"
#include "tilecount/filling.hpp"

namespace tilecount {

/// CSES 2181: "n m".
Board parse_counting_tilings(const Text& text);

/// Codeforces 1228B: "h w", then h row clues, then w column clues.
LeadingClues parse_filling_the_grid(const Text& text);

}  // namespace tilecount
