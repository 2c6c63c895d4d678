#pragma once

#include "model/placement_weights.hpp"

namespace tilecount {

/// The board must be a graph. Throws unless the pieces are monominoes and dominoes.
SharedInstance graph_instance(const Board& board, Pieces pieces,
                              std::shared_ptr<const PlacementWeights> weights);

}  // namespace tilecount
