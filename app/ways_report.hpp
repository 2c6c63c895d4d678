#pragma once

#include <string>

#include "jobs/result.hpp"

namespace tilecount::app {

/// One line of JSON each.
std::string json_line(const Board& board, const Tiling& tiling);
std::string json_line(const Heights& heights);
std::string json_line(const Board& board, const NoWay& none);
std::string json_line(const Filling& filling, const FillingSolution* verdict);
std::string json_line(const Board& board, const Odds& odds);
std::string json_line_of_givens(const std::string& text);

std::string odds_table(const Board& board, const Odds& odds);
/// As a grid, or one for each colour.
std::string odds_table(const ClueGrid& grid, const Odds& odds);

/// Whether the solution is the only one, and how it was found or where others differ.
std::string verdict_on(const FillingSolution& solution);

}  // namespace tilecount::app
