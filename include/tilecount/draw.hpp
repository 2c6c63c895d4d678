#pragma once

#include <span>
#include <string>
#include <vector>

#include "tilecount/solve.hpp"

namespace tilecount {

enum class Ink { plain, terminal_colours };

/// The board, with '#' where it is blocked and a letter on each cell: a piece's own if it occurs
/// once, and never a neighbour's. A line "---" separates layers. Off a grid, a line for each tile.
std::string to_text(const Board& board, const Tiling& tiling, Ink ink = Ink::plain);
/// The same, but symbols and Wang tiles show their own names. Off a grid, a line for each cell.
/// Lines are shown as docs/lines.md says.
std::string to_text(const TilingProblem& problem, const Tiling& tiling, Ink ink = Ink::plain);
/// The board with '*' on the marked cells and '.' on the others.
std::string to_text(const Board& board, const std::vector<Cell>& marked);
/// A table, with '.' where there is no corner.
std::string to_text(const Heights& heights);

enum class ImageFormat { svg, png, pdf };

/// The most ways that one picture shows, side by side.
inline constexpr std::size_t most_ways_in_a_picture = 400;

/// Each returns the bytes of a file. Titles and names stay text.
std::string draw(const Board& board, std::span<const Tiling> tilings, ImageFormat format);
/// The placements with the lower weights are pale. Symbols show their names, and Wang tiles their
/// colours.
std::string draw(const TilingProblem& problem, std::span<const Tiling> tilings, ImageFormat format);
std::string draw(const Board& board, const std::vector<Cell>& marked, ImageFormat format);
/// With the clues in the margins, and a mark on the `ambiguous` cells.
std::string draw(const FillingProblem& problem, std::span<const Filling> fillings,
                 const std::vector<Cell>& ambiguous, ImageFormat format);
std::string draw(const ColourNonogram& problem, std::span<const Filling> fillings,
                 const std::vector<Cell>& ambiguous, ImageFormat format);
/// Heat maps of how likely each cell is to lie under each tile or, if there is but one, under each
/// of its orientations.
std::string draw(const Board& board, const Odds& odds, ImageFormat format);
/// The same, but for lines each edge has the colour of its chance.
std::string draw(const TilingProblem& problem, const Odds& odds, ImageFormat format);
std::string draw(const FillingProblem& problem, const Odds& odds, ImageFormat format);
std::string draw(const ColourNonogram& problem, const Odds& odds, ImageFormat format);
/// Each cell in the colour of its corners' mean height.
std::string draw(const Board& board, std::span<const Heights> surfaces, ImageFormat format);

}  // namespace tilecount
