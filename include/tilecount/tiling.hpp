#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tilecount/board.hpp"
#include "tilecount/lines.hpp"
#include "tilecount/rules.hpp"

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
  enum class Kind {
    shape,
    /// These two have one cell, and never merge. All of a problem's tiles must then be alike in
    /// this.
    symbol,
    wang,
    /// These three have no cells. Each is a set, of all sizes that fit the board.
    squares,
    rectangles,
    bars,
  };

  std::string name;
  std::vector<Cell> cells;
  Copies copies = {};
  /// 0 for a tile named singly. Tiles with another number form a set: those of them that are alike
  /// under the moves merge, and they give way to a like tile named singly.
  unsigned set = 0;
  /// One square, or two named "domino", stand for one cell or two neighbours on any grid.
  Grid grid = Grid::square;
  Kind kind = Kind::shape;
  std::array<std::string, 4> colours = {};  ///< Of a Wang tile: north, east, south and west.
};

/// What may be done to a tile before it is placed.
enum class Moves {
  free,    ///< Turned and mirrored.
  rotate,  ///< Only turned.
  fixed,   ///< Only shifted.
};

/// What each copy weighs. The name is a tile's, "gap", or "tiles" for all but the gaps.
struct TileWeight {
  std::string name;
  Fraction weight;
};

/// What one placement weighs, beside its tile. Its cells may come in any order.
struct PlacementWeight {
  std::string tile;
  std::vector<Cell> cells;
  Fraction weight;
  std::string source = "a placement's weight";  ///< What messages call it.
};

/// A board, and the tiles to cover it with.
struct TilingProblem {
  Board board;
  std::vector<Tile> tiles = {{"domino", {{0, 0}, {0, 1}}}};
  std::optional<Moves> moves = {};  ///< If absent: free on a flat board, rotate in a box.
  /// Count tilings once that differ by a rotation or reflection of the board.
  bool up_to_symmetry = false;

  bool gaps = false;  ///< Whether cells may stay empty.
  /// A tiling weighs the product of all these. Counts are then sums of weights, and samples and
  /// odds follow them. No tiling of weight 0 is shown.
  std::vector<TileWeight> tile_weights = {};
  std::vector<PlacementWeight> placement_weights = {};
  /// Each of those also stands for its shifts by multiples of so many rows, columns and layers.
  std::array<std::uint64_t, 3> period = {};
  /// Only the tilings with the most, or the fewest, of what this names; see TileWeight.
  std::optional<std::string> most = {};
  std::optional<std::string> fewest = {};

  Rules rules = {};
  /// In place of the tiles, which must then be left as they are.
  std::optional<Lines> lines = {};
};

}  // namespace tilecount
