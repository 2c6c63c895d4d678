// The text of ways on a board whose cells have names in place of positions.

#pragma once

#include <string>

#include "tilecount/solve.hpp"

namespace tilecount {

/// "a b" or, in layers counted from 1, "a@1 a@2". It is safe to show on a terminal.
std::string cells_by_name(const Board& board, const PlacedTile& tile);

/// A line for each tile or option.
std::string tiles_by_name(const Board& board, const Tiling& tiling);

/// A line for each cell, with its symbol.
std::string symbols_by_name(const Board& board, const Tiling& tiling);

}  // namespace tilecount
