#pragma once

#include "tilecount/draw.hpp"

namespace tilecount {

/// Each tile as four triangles, in the colours of its edges.
std::string draw_wang_tilings(const TilingProblem& problem, std::span<const Tiling> tilings,
                              ImageFormat format);

}  // namespace tilecount
