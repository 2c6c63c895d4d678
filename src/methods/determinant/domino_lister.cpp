// Lists domino tilings with no dead ends. Two tilings differ by cycles whose edges alternate
// between them, so a cell can take another partner just if such a cycle passes through both.
// Pinning the cells one by one, and turning a cycle for each other choice, meets every tiling once.

#include "methods/determinant/domino_lister.hpp"

#include <utility>

namespace tilecount {

using determinant::no_cell;

DominoLister::DominoLister(determinant::Graph graph, std::vector<std::uint32_t> partners)
    : graph_(std::move(graph)),
      partners_(std::move(partners)),
      tried_(partners_.size()),
      came_from_(partners_.size(), no_cell) {}

// The white cells before this one are pinned, with their partners.
bool DominoLister::rotate(std::uint32_t white, std::uint32_t black) {
  if (partners_[black] < white) return false;
  const std::uint32_t freed = partners_[white];
  std::vector<std::uint32_t> queue{black};
  came_from_[black] = white;
  for (std::size_t next = 0; next < queue.size() && came_from_[freed] == no_cell; ++next) {
    const std::uint32_t evicted = partners_[queue[next]];
    for (const std::uint32_t other : graph_.neighbours(evicted)) {
      if (other == no_cell || came_from_[other] != no_cell || partners_[other] < white) continue;
      came_from_[other] = evicted;
      queue.push_back(other);
    }
  }
  const bool closes = came_from_[freed] != no_cell;
  for (std::uint32_t taken = freed, taker = no_cell; closes && taker != white;) {
    taker = partners_[taken] = came_from_[taken];
    taken = std::exchange(partners_[taker], taken);
  }
  for (const std::uint32_t cell : queue) came_from_[cell] = no_cell;
  return closes;
}

bool DominoLister::advance() {
  for (std::uint32_t cell = graph_.size(); cell-- > 0 && !is_spent_;) {
    if (!graph_.is_white(cell)) continue;
    const std::array<std::uint32_t, 4> neighbours = graph_.neighbours(cell);
    for (unsigned side = 0; side < 4; ++side) {
      if (neighbours[side] == partners_[cell]) tried_[cell] |= static_cast<std::uint8_t>(1 << side);
    }
    for (unsigned side = 0; side < 4; ++side) {
      if ((tried_[cell] >> side & 1) != 0 || neighbours[side] == no_cell) continue;
      tried_[cell] |= static_cast<std::uint8_t>(1 << side);
      if (rotate(cell, neighbours[side])) return true;
    }
    tried_[cell] = 0;
  }
  is_spent_ = true;
  return false;
}

}  // namespace tilecount
