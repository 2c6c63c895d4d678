#pragma once

#include "model/pieces.hpp"

namespace tilecount {

/// The board must be a graph. Throws unless the pieces are monominoes and dominoes.
SharedInstance graph_instance(const Board& board, Pieces pieces);

}  // namespace tilecount
