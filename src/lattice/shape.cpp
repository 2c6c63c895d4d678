#include "lattice/shape.hpp"

#include <algorithm>
#include <set>

#include "lattice/parts.hpp"

namespace tilecount {

Cell Turn::operator()(const Cell& cell) const {
  const std::array<std::int64_t, 3> from{cell.row, cell.column, cell.layer};
  return {sign[0] * from[source[0]], sign[1] * from[source[1]], sign[2] * from[source[2]]};
}

Shape Turn::operator()(const Shape& shape) const {
  std::vector<Cell> cells;
  cells.reserve(shape.size());
  for (const Cell& cell : shape) cells.push_back((*this)(cell));
  return to_shape(std::move(cells));
}

Turn Turn::after(const Turn& first) const {
  Turn both = *this;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    both.source[axis] = first.source[source[axis]];
    both.sign[axis] *= first.sign[source[axis]];
  }
  return both;
}

bool Turn::mirrors() const {
  const bool cyclic = source[1] == (source[0] + 1) % 3;
  return (sign[0] * sign[1] * sign[2] < 0) == cyclic;
}

std::vector<Turn> all_turns() {
  std::vector<Turn> turns;
  std::array<std::size_t, 3> source{0, 1, 2};
  do {
    for (const std::int64_t layer : {1, -1}) {
      for (const std::int64_t row : {1, -1}) {
        for (const std::int64_t column : {1, -1}) turns.push_back({source, {row, column, layer}});
      }
    }
  } while (std::next_permutation(source.begin(), source.end()));
  return turns;
}

Cell low_corner(const std::vector<Cell>& cells) {
  Cell low = cells.front();
  for (const Cell& cell : cells) {
    low = {std::min(low.row, cell.row), std::min(low.column, cell.column),
           std::min(low.layer, cell.layer)};
  }
  return low;
}

Shape to_shape(std::vector<Cell> cells) {
  if (cells.empty()) return cells;
  const Cell low = low_corner(cells);
  for (Cell& cell : cells) cell = cell - low;
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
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

bool is_connected(const Shape& shape) {
  const std::vector<Part> parts = split_into_parts(Board::from_cells(shape));
  return parts.size() == 1 && parts.front().copies == 1;
}

std::int64_t colour_excess(const Shape& shape) { return Board::from_cells(shape).colour_excess(); }

std::vector<Shape> orientations(const Shape& shape, Moves moves, bool flat_board) {
  if (moves == Moves::fixed) return {shape};
  const bool in_plane = flat_board && extent_of(shape).layers == 1;
  std::set<Shape> images;
  for (const Turn& turn : all_turns()) {
    if (moves == Moves::rotate && turn.mirrors()) continue;
    if (in_plane && !turn.keeps_layers()) continue;
    images.insert(turn(shape));
  }
  // A brick that stands on end can be laid flat, and is then the same tile as one drawn flat.
  const auto is_thick = [](const Shape& image) { return extent_of(image).layers > 1; };
  if (flat_board && !std::all_of(images.begin(), images.end(), is_thick)) {
    std::erase_if(images, is_thick);
  }
  return {images.begin(), images.end()};
}

}  // namespace tilecount
