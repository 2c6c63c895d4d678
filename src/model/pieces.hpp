#pragma once

#include <string>
#include <vector>

#include "instance/instance.hpp"
#include "lattice/shape.hpp"
#include "model/colour_patterns.hpp"
#include "tilecount/tiling.hpp"

namespace tilecount {

class Restrictions;

/// A tile once like shapes have merged, in every orientation that the moves allow.
struct Piece {
  std::vector<std::string> names;  ///< Of all the tiles that merged into it.
  std::vector<Shape> orientations;
  Copies copies;
  unsigned set = 0;
  bool is_gap = false;
  bool is_edge = false;
  Weight weight = {};  ///< Plain until a Weighing sets it.
  /// In a dissection by walls, that of the set; see model/rules/walls.cpp.
  Tile::Kind kind = Tile::Kind::shape;
  std::array<std::string, 4> colours = {};
  std::set<ColouredShape> colourings = {};  ///< Empty unless some of its cells have colours.
  /// The same for all pieces of a problem; null where each may lie anywhere.
  std::shared_ptr<const Restrictions> restrictions = {};

  [[nodiscard]] const std::string& name() const { return names.front(); }
  [[nodiscard]] std::uint64_t size() const { return orientations.front().size(); }
  /// What a copy takes of the board's area. Edges share their cells; see LineInstance.
  [[nodiscard]] std::uint64_t area() const { return is_edge ? 1 : size(); }
  [[nodiscard]] bool is_usable() const { return copies.most != 0; }
};

using Pieces = std::vector<Piece>;

/// What is asked of a problem, beside what it says itself.
struct Scope {
  std::optional<std::string> by = {};
  /// For a family: the area of its largest member, if that is not the problem's own.
  std::optional<Integer> area = {};
  /// Leaves out all pieces but those that do best for their size. See Weighing::has_waste.
  bool is_without_waste = false;
  bool ignores_weights = false;
  /// Whether each placement must be one of the cover's, as for its odds.
  bool lists_placements = false;
};

Moves moves_of(const TilingProblem& problem);

/// Applies the rules on like shapes in docs/tiles.md, and throws where the tiles break them.
/// A gap is a last piece, of one cell. Lines have an edge and a gap.
Pieces pieces_of(const TilingProblem& problem, const Scope& scope = {});

inline bool is_symbol(Tile::Kind kind) {
  return kind == Tile::Kind::symbol || kind == Tile::Kind::wang;
}
/// Wang tiles count as symbols.
inline bool are_symbols(const Pieces& pieces) {
  return !pieces.empty() && is_symbol(pieces.front().kind);
}
inline bool are_walls(const Pieces& pieces) {
  return !pieces.empty() && pieces.front().kind != Tile::Kind::shape && !are_symbols(pieces);
}
/// Whether it has symbols, or any local rule.
bool has_rules(const TilingProblem& problem);

/// Whether it has given pieces, or colours on its board.
inline bool has_restrictions(const TilingProblem& problem) {
  return !problem.given.empty() || problem.colours != BoardColours();
}
inline const Restrictions* restrictions_of(const Pieces& pieces) {
  return pieces.empty() ? nullptr : pieces.front().restrictions.get();
}

bool has_piece_named(const Pieces& pieces, std::string_view name);
/// Throws unless just one has this name, and it merged with no other. Messages start with `what`.
std::uint32_t find_piece(const Pieces& pieces, std::string_view name, std::string_view what);
/// The same, but "tiles" names all but the gap.
std::vector<std::uint32_t> pieces_named(const Pieces& pieces, std::string_view name,
                                        std::string_view what);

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
