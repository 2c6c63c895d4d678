#pragma once

#include "arith/random.hpp"
#include "instance/cover.hpp"
#include "runtime/monitor.hpp"

namespace tilecount::kirchhoff {

/// Draws spanning trees, exactly in proportion to their weights.
class Wilson {
 public:
  /// The graph must be connected, have only positive weights, and outlive this.
  explicit Wilson(const Cover& graph);

  [[nodiscard]] Choices draw(Dice& dice, Monitor& monitor) const;

 private:
  [[nodiscard]] std::uint32_t random_edge_at(std::uint32_t cell, Dice& dice) const;

  const Cover& graph_;
  Lists edges_;
  std::vector<Integer> sums_;  // of the weights at each cell; none if all are 1
};

}  // namespace tilecount::kirchhoff
