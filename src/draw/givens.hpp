#pragma once

#include "model/pieces.hpp"

namespace tilecount {

/// The given pieces or symbols, with their whole names.
Tiling given_pieces(const TilingProblem& problem, const Pieces& pieces);

/// As `to_text`, but with these letters for the tiles. Where one is 0, a spare one is chosen.
std::string to_text_with(const Board& board, const Tiling& tiling, std::string letters);

}  // namespace tilecount
