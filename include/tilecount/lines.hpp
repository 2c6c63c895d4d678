#pragma once

#include <vector>

#include "tilecount/board.hpp"

namespace tilecount {

/// In place of tiles: sets of edges between neighbouring cells. Direction does not count. A way is
/// given as a tiling, with a tile named "edge" on the two cells of each of its edges. Weights and
/// breakdowns know the one name "edges". docs/lines.md has the details.
struct Lines {
  enum class Kind {
    path,    ///< One, of at least one edge.
    cycle,   ///< One closed loop.
    cycles,  ///< Any number of loops that share no cell.
    tree,    ///< One that joins all cells.
    forest,  ///< Any set of edges without a loop.
  };

  Kind kind = Kind::path;
  std::vector<Cell> ends = {};  ///< Of a path: none, one or both.
  /// Whether every cell must be visited. A board of one cell is such a path.
  bool spanning = false;
};

}  // namespace tilecount
