#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tilecount/board.hpp"

namespace tilecount {

/// How many copies of a tile a tiling may hold.
struct Copies {
  std::uint64_t least = 0;
  std::optional<std::uint64_t> most = {};  ///< No limit if absent.

  [[nodiscard]] bool limited() const { return least > 0 || most.has_value(); }
  friend bool operator==(const Copies&, const Copies&) = default;
};

/// A shape as drawn. Its cells may be disconnected, and may lie anywhere.
struct Tile {
  std::string name;
  std::vector<Cell> cells;
  Copies copies = {};
  /// 0 for a tile named singly. Tiles with another number form a set: those of them that are alike
  /// under the moves merge, and they give way to a like tile named singly.
  unsigned set = 0;
};

/// What may be done to a tile before it is placed.
enum class Moves {
  free,    ///< Turned and mirrored.
  rotate,  ///< Only turned.
  fixed,   ///< Only shifted.
};

/// A board, and the tiles to cover it with.
struct TilingProblem {
  Board board;
  std::vector<Tile> tiles = {{"domino", {{0, 0}, {0, 1}}}};
  std::optional<Moves> moves = {};  ///< If absent: free on a flat board, rotate in a box.
  /// Count tilings once that differ by a rotation or reflection of the board.
  bool up_to_symmetry = false;
};

}  // namespace tilecount
