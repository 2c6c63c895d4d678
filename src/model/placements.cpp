// Every way to lay a piece on a board: each orientation is tried with its anchor on each cell, and
// the cells that fall beyond a seam are folded back.

#include "model/placements.hpp"

#include <algorithm>
#include <optional>

#include "lattice/cell_index.hpp"
#include "lattice/strip.hpp"
#include "model/restrictions.hpp"

namespace tilecount {
namespace {

struct Orientation {
  const Shape* shape;
  std::uint32_t piece;
  std::uint16_t index;
  Cell anchor;
};

std::vector<Orientation> usable_orientations(const Board& board, const Pieces& pieces) {
  std::vector<Orientation> usable;
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    if (!pieces[piece].is_usable()) continue;
    const std::vector<Shape>& shapes = pieces[piece].orientations;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
      const Shape& shape = shapes[index];
      if (!fits_extent(shape, board)) continue;
      usable.push_back({&shape, piece, static_cast<std::uint16_t>(index), shape[anchor_of(shape)]});
    }
  }
  return usable;
}

// Fills `cells` with those under the shape when its anchor is at `position`, if all are there.
bool lay(const Orientation& orientation, const Cell& position, const Board& board,
         const CellIndex& index, std::vector<std::uint32_t>& cells) {
  cells.clear();
  for (const Cell& cell : *orientation.shape) {
    const Cell lifted = position + (cell - orientation.anchor);
    const std::optional<std::uint32_t> found = index.find(fold(lifted, board).cell);
    if (!found) return false;
    cells.push_back(*found);
  }
  if (board.wrap() == Wrap::none) return true;
  std::vector<std::uint32_t> sorted = cells;
  std::sort(sorted.begin(), sorted.end());
  return std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end();
}

}  // namespace

std::size_t anchor_of(const Shape& shape) {
  return static_cast<std::size_t>(std::ranges::min_element(shape, {}, &Cell::column) -
                                  shape.begin());
}

bool fits_extent(const Shape& shape, const Board& board) {
  const Extent needed = extent_of(shape);
  return std::ranges::all_of(std::array{0U, 1U, 2U}, [&](std::size_t axis) {
    return joins(board.wrap(), axis) || side_of(needed, axis) <= side_of(board.extent(), axis);
  });
}

double cover_entries(const Board& board, const Pieces& pieces) {
  double per_cell = 0;
  for (const Orientation& orientation : usable_orientations(board, pieces)) {
    per_cell += static_cast<double>(orientation.shape->size());
  }
  return per_cell * board.area().get_d();
}

double cover_bytes(const Board& board, const Pieces& pieces) {
  const std::size_t per_cell =
      sizeof(Cell) + sizeof(Placement) * usable_orientations(board, pieces).size();
  return static_cast<double>(per_cell) * board.area().get_d() +
         sizeof(std::uint32_t) * cover_entries(board, pieces);
}

Cover cover_of(const Board& board, const Pieces& pieces) {
  const CellIndex index(board);
  const std::vector<Orientation> usable = usable_orientations(board, pieces);
  Cover cover;
  const std::vector<Cell> positions = index.cells();
  cover.cells = positions.size();
  for (const Piece& piece : pieces) cover.limits.push_back(piece.copies);
  const std::int64_t period = lattice_of(board).period();
  std::vector<std::uint32_t> cells;
  for (const Cell& position : positions) {
    for (const Orientation& orientation : usable) {
      if (period > 1 && (position.column - orientation.anchor.column) % period != 0) continue;
      if (!lay(orientation, position, board, index, cells)) continue;
      cover.add({.piece = orientation.piece, .orientation = orientation.index}, cells);
    }
  }
  if (const Restrictions* restrictions = restrictions_of(pieces))
    restrictions->drop_others(cover, pieces, positions);
  WeightTable table;
  std::vector<std::uint32_t> indexes;
  for (const Piece& piece : pieces)
    indexes.push_back(piece.is_usable() ? table.index_of(piece.weight) : 0);
  cover.weights = table.weights();
  if (cover.weights.size() == 1) return cover;
  for (const Placement& placement : cover.placements)
    cover.weight_indexes.push_back(indexes[placement.piece]);
  return cover;
}

std::vector<Cell> unwrapped_cells(const Cover& cover, const Placement& placement,
                                  const std::vector<Cell>& positions, const Pieces& pieces) {
  std::vector<Cell> cells = pieces[placement.piece].orientations[placement.orientation];
  const std::size_t anchor = anchor_of(cells);
  const Cell shift = positions[cover.cells_of(placement)[anchor]] - cells[anchor];
  for (Cell& cell : cells) cell = cell + shift;
  return cells;
}

std::uint64_t reach_along(const Pieces& pieces, std::size_t axis) {
  std::uint64_t reach = 0;
  for (const Piece& piece : pieces) {
    for (const Shape& shape : piece.orientations) {
      Extent extent = extent_of(shape);
      if (piece.is_usable()) reach = std::max(reach, side(extent, axis) - 1);
    }
  }
  return reach;
}

}  // namespace tilecount
