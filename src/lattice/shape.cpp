#include "lattice/shape.hpp"

#include <algorithm>
#include <set>

#include "runtime/fail.hpp"

namespace tilecount {

Cell low_corner(const std::vector<Cell>& cells, std::int64_t period) {
  Cell low = cells.front();
  for (const Cell& cell : cells) {
    low = {std::min(low.row, cell.row), std::min(low.column, cell.column),
           std::min(low.layer, cell.layer)};
  }
  return {low.row, floor_divide(low.column, period) * period, low.layer};
}

Shape to_shape(std::vector<Cell> cells, std::int64_t period) {
  if (cells.empty()) return cells;
  const Cell low = low_corner(cells, period);
  for (Cell& cell : cells) cell = cell - low;
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

Shape turned(Shape shape, const Turn& turn) {
  for (Cell& cell : shape) cell = turn(cell);
  return to_shape(std::move(shape), turn.period());
}

Extent extent_of(const Shape& shape) {
  Extent extent;
  for (const Cell& cell : shape) {
    extent.rows = std::max(extent.rows, static_cast<std::uint64_t>(cell.row) + 1);
    extent.columns = std::max(extent.columns, static_cast<std::uint64_t>(cell.column) + 1);
    extent.layers = std::max(extent.layers, static_cast<std::uint64_t>(cell.layer) + 1);
  }
  return extent;
}

bool is_connected(const Shape& shape, Grid grid) {
  if (shape.empty()) return false;
  std::set<Cell> unseen(shape.begin() + 1, shape.end());
  for (std::vector<Cell> pending{shape.front()}; !pending.empty();) {
    const Cell cell = pending.back();
    pending.pop_back();
    for (const Cell& step : lattice_of(grid).kind_of(cell).steps) {
      if (unseen.erase(cell + step) > 0) pending.push_back(cell + step);
    }
  }
  return unseen.empty();
}

void require_tile_size(const std::vector<Cell>& cells, std::string_view what) {
  const auto is_far = [&](const Cell& cell) {
    const auto apart = [](std::int64_t a, std::int64_t b) {
      return static_cast<std::uint64_t>(std::max(a, b)) -
             static_cast<std::uint64_t>(std::min(a, b));
    };
    const Cell& first = cells.front();
    return std::max({apart(cell.row, first.row), apart(cell.column, first.column),
                     apart(cell.layer, first.layer)}) >= most_tile_cells;
  };
  if (std::ssize(cells) > most_tile_cells || std::ranges::any_of(cells, is_far))
    past_limit("{} is past the limit of {} cells in area or across", what, most_tile_cells);
}

std::vector<Turn> turns_of(Grid grid, Moves moves) {
  std::vector<Turn> turns = lattice_of(grid).turns;
  if (moves == Moves::fixed) turns.resize(1);
  if (moves == Moves::rotate) std::erase_if(turns, [](const Turn& turn) { return turn.mirrors(); });
  return turns;
}

std::vector<Shape> orientations(const Shape& shape, Grid grid, Moves moves, bool flat_board) {
  if (moves == Moves::fixed) return {shape};
  const bool in_plane = flat_board && extent_of(shape).layers == 1;
  std::set<Shape> images;
  for (const Turn& turn : turns_of(grid, moves)) {
    if (in_plane && !turn.keeps_layers()) continue;
    images.insert(turned(shape, turn));
  }
  // A brick that stands on end can be laid flat, and is then the same tile as one drawn flat.
  const auto is_thick = [](const Shape& image) { return extent_of(image).layers > 1; };
  if (flat_board && !std::all_of(images.begin(), images.end(), is_thick)) {
    std::erase_if(images, is_thick);
  }
  return {images.begin(), images.end()};
}

std::vector<Shape> polyforms(std::size_t size, Grid grid, bool are_flat) {
  const Lattice& lattice = lattice_of(grid);
  std::set<Shape> grown;
  for (std::int64_t column = 0; size == 1 && column < lattice.period(); ++column)
    grown.insert({{0, column}});
  for (const Shape& smaller :
       size == 1 ? std::vector<Shape>() : polyforms(size - 1, grid, are_flat)) {
    for (const Cell& cell : smaller) {
      for (const Cell& step : lattice.kind_of(cell).steps) {
        if ((are_flat && step.layer != 0) || std::ranges::binary_search(smaller, cell + step))
          continue;
        Shape shape = smaller;
        shape.push_back(cell + step);
        grown.insert(to_shape(std::move(shape), lattice.period()));
      }
    }
  }
  return {grown.begin(), grown.end()};
}

}  // namespace tilecount
