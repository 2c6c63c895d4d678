#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "instance/cover.hpp"
#include "lattice/strip.hpp"
#include "model/pieces.hpp"

namespace tilecount {

/// A rotation or reflection that maps a board to itself, and its tilings to tilings.
struct Symmetry {
  Turn turn;
  Cell shift;
  std::vector<std::uint32_t> pieces;  ///< What each piece becomes.

  Cell operator()(const Cell& cell) const { return turn(cell) + shift; }
};

/// The group that docs/tiles.md describes, the identity first. It keeps the pieces' weights, the
/// colours and the givens. The board must have cells.
std::vector<Symmetry> symmetries_of(const Board& board, const Pieces& pieces);

/// The like symmetry of `board`, which is the strip at another length.
Symmetry lengthened(Symmetry symmetry, const Strip& strip, const Board& board);

/// Symmetries that are conjugate fix equally many tilings.
struct SymmetryClass {
  Symmetry member;
  std::uint64_t size = 0;
};

std::vector<SymmetryClass> conjugacy_classes(const std::vector<Symmetry>& group);

/// What a symmetry does to the cells, and to the placements, of `cover_of(board, pieces)`.
Permutation cell_images(const std::vector<Cell>& positions, const Symmetry& symmetry);
Permutation placement_images(const Cover& cover, const Symmetry& symmetry, const Board& board,
                             const Pieces& pieces);

/// The positions of the cells of `quotient_of`.
std::vector<Cell> first_of_each_orbit(std::vector<Cell> positions, const Symmetry& symmetry);

/// The members of a cycle, or none unless `start` is the least of them.
Permutation cycle_from(std::uint32_t start, const Permutation& images);

/// The cover whose tilings are those that a symmetry fixes. Its cells are orbits of cells, and
/// its placements are the orbits of placements that do not overlap themselves.
struct Quotient {
  Cover cover;
  Permutation orbit_of;  ///< For each cell of the whole.
  Permutation firsts;    ///< For each placement, the first of its orbit.
};

/// Takes what the symmetry does to the cells, the placements and the pieces.
Quotient quotient_of(const Cover& cover, const Permutation& cells, const Permutation& placements,
                     const Permutation& pieces);

}  // namespace tilecount
