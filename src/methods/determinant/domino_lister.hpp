#pragma once

#include <cstdint>
#include <vector>

#include "methods/determinant/graph.hpp"

namespace tilecount {

/// Lists a flat board's domino tilings from one of them, and meets no dead end. Each white cell in
/// turn is pinned to a neighbour; going back, it tries the others along alternating cycles through
/// the cells that are not pinned.
class DominoLister {
 public:
  DominoLister(determinant::Graph graph, std::vector<std::uint32_t> partners);

  [[nodiscard]] const std::vector<std::uint32_t>& partners() const { return partners_; }
  /// Moves on to another tiling; false if there is none.
  bool advance();

 private:
  bool rotate(std::uint32_t white, std::uint32_t black);

  determinant::Graph graph_;
  std::vector<std::uint32_t> partners_;
  std::vector<std::uint8_t> tried_;  // for each white cell, a bit for each direction
  std::vector<std::uint32_t> came_from_;
  bool is_spent_ = false;
};

}  // namespace tilecount
