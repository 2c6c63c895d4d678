#pragma once

#include "instance/instance.hpp"
#include "model/placement_weights.hpp"

namespace tilecount {

/// Pieces on a board or a graph.
class TileInstance : public Instance {
 public:
  TileInstance(Board cells, Pieces tiles, std::shared_ptr<const PlacementWeights> own_weights)
      : Instance(cells.area(), stocks_of(tiles)),
        board(std::move(cells)),
        pieces(std::move(tiles)),
        weights(std::move(own_weights)) {}

  const Board board;
  const Pieces pieces;
  const std::shared_ptr<const PlacementWeights> weights;  ///< Or null.

  /// Whether a piece fits, and weighs, the same wherever it has room.
  [[nodiscard]] bool is_uniform() const { return !weights && restrictions_of(pieces) == nullptr; }
  [[nodiscard]] bool weighs_placements() const final { return weights != nullptr; }
  [[nodiscard]] std::shared_ptr<const Slices> slices() const final { return slices_reaching(0); }
  /// With room for a rule that looks so many slices further than the pieces reach.
  [[nodiscard]] virtual std::shared_ptr<const Slices> slices_reaching(std::uint64_t) const = 0;
};

}  // namespace tilecount
