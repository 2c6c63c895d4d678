#pragma once

#include "draw/scene.hpp"

namespace tilecount {

/// An edge, seen from one of its cells.
struct HalfEdge {
  Cell from;
  Cell step;  ///< To the other cell, as it would lie if no seam were in the way.
  bool crosses_seam;
};

std::array<HalfEdge, 2> halves_of(const PlacedTile& edge, const Board& board);

/// Each is for a problem with lines.
std::string lines_as_text(const TilingProblem& problem, const Tiling& edges);
std::string draw_lines(const TilingProblem& problem, std::span<const Tiling> ways,
                       ImageFormat format);
Scene bare_board_for_lines(const TilingProblem& problem);
std::string draw_line_odds(const TilingProblem& problem, const Odds& odds, ImageFormat format);

}  // namespace tilecount
