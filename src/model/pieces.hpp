#pragma once

#include <string>
#include <vector>

#include "instance/instance.hpp"
#include "lattice/shape.hpp"
#include "tilecount/tiling.hpp"

namespace tilecount {

/// A tile once like shapes have merged, in every orientation that the moves allow.
struct Piece {
  std::vector<std::string> names;  ///< Of all the tiles that merged into it.
  std::vector<Shape> orientations;
  Copies copies;
  unsigned set = 0;
  bool is_gap = false;
  Weight weight = {};  ///< Plain until a Weighing sets it.

  [[nodiscard]] const std::string& name() const { return names.front(); }
  [[nodiscard]] std::uint64_t size() const { return orientations.front().size(); }
  [[nodiscard]] bool is_usable() const { return copies.most != 0; }
};

using Pieces = std::vector<Piece>;

Moves moves_of(const TilingProblem& problem);

/// Applies the rules on like shapes in docs/tiles.md, and throws where the tiles break them.
/// A gap is a last piece, of one cell.
Pieces pieces_of(const TilingProblem& problem);

/// Throws unless just one has this name, and it merged with no other. Messages start with `what`.
std::uint32_t find_piece(const Pieces& pieces, std::string_view name, std::string_view what);

/// Drops the limits that no tiling could break. The pieces' area must allow one of this board.
Pieces without_idle_limits(Pieces pieces, const Integer& area);

std::vector<Stock> stocks_of(const Pieces& pieces);

/// Of the usable pieces; 0 if there are none.
std::uint64_t common_divisor_of_areas(const Pieces& pieces);

bool any_limited(const Pieces& pieces);
bool all_connected(const Pieces& pieces, Grid grid);
/// Whether the pieces are just the flat dominoes of the grid, in any number.
bool are_dominoes(const Pieces& pieces, Grid grid = Grid::square);

}  // namespace tilecount
