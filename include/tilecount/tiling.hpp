#pragma once

#include <array>
#include <cstdint>
#include <map>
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

/// What may be done to a tile before it is placed.
enum class Moves {
  free,    ///< Turned and mirrored.
  rotate,  ///< Only turned.
  fixed,   ///< Only shifted.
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
  std::optional<Moves> moves = {};          ///< In place of the problem's.
  std::u32string cell_colours = {};         ///< None, or one for each cell; see BoardColours.
};

/// Of an exact cover: an option's name, and its primary items.
struct PlacedTile {
  std::string tile;
  std::vector<Cell> cells;
  /// On a wrapped board: the same cells before the seams fold them back.
  std::vector<Cell> unwrapped = {};

  friend auto operator<=>(const PlacedTile&, const PlacedTile&) = default;
};

/// In reading order of the tiles' first cells; options come in their own order.
using Tiling = std::vector<PlacedTile>;

/// The colours that tiles must match. Each is a character, and 0 stands for any.
struct BoardColours {
  std::map<Cell, char32_t> cells = {};
  /// For all other cells: none, or those of a chessboard, from that of the first cell.
  std::u32string checker = {};

  friend bool operator==(const BoardColours&, const BoardColours&) = default;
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

  BoardColours colours = {};
  /// Pieces that are laid already. Each is known by its name or, if that is one letter, by that
  /// capital or else its shape, and counts as a copy.
  std::vector<PlacedTile> given = {};
};

}  // namespace tilecount
