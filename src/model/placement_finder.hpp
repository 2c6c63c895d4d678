#pragma once

#include <set>

#include "model/pieces.hpp"

namespace tilecount {

/// Finds the placements that a user means by naming their cells.
class PlacementFinder {
 public:
  /// The board must outlive it.
  explicit PlacementFinder(const Board& board);

  /// Each as its cells before any seam folds them. Across a narrow seam, several placements may
  /// have the same cells. Their order may then tell which is meant, if it is that of one.
  [[nodiscard]] std::vector<std::vector<Cell>> on(const std::vector<Cell>& cells,
                                                  const Piece& piece, bool heeds_order) const;

 private:
  [[nodiscard]] bool lies_on_graph(const std::vector<Cell>& cells) const;

  const Board& board_;
  std::set<std::pair<std::int64_t, std::int64_t>> edges_;
};

}  // namespace tilecount
