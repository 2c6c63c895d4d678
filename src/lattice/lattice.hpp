#pragma once

#include <span>
#include <string_view>

#include "lattice/turn.hpp"

namespace tilecount {

/// A place in a picture, in cells' widths, with y downwards.
struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(double times, Point a) { return {times * a.x, times * a.y}; }
};

/// All that tells one grid from another. Each is a unit cell, repeated in rows, columns and layers.
struct Lattice {
  /// One of the cells that lie side by side in the unit cell.
  struct Kind {
    std::vector<Point> corners;  ///< Clockwise.
    std::vector<Cell> sides;     ///< The steps across the side from each corner to the next.
    std::vector<Cell> steps;     ///< To all its neighbours.
    char mark = '.';             ///< In text.
  };

  Grid grid;
  std::string_view name;
  std::string_view cells;  ///< What messages call them.
  std::vector<Kind> kinds;
  std::vector<Turn> turns;    ///< The identity first.
  Point row_step = {0, 1};    ///< The next unit cell in a row is one to the right.
  Point layer_step = {0, 0};  ///< As seen from above.
  /// The grid whose tiles lie on this one; none if it has only monominoes and dominoes.
  std::optional<Grid> tiles = grid;
  /// Whether neighbours in a layer are just the cells that share a side, and tiles so are patches.
  bool joins_by_sides = true;

  /// The columns of the unit cell. A shift along a row is a multiple of this.
  [[nodiscard]] std::int64_t period() const { return std::ssize(kinds); }
  [[nodiscard]] const Kind& kind_of(const Cell& cell) const {
    return kinds[static_cast<std::size_t>(cell.column) % kinds.size()];
  }
  /// Whether each row starts further to the right than the one above.
  [[nodiscard]] bool is_sheared() const { return row_step.x != 0; }
  /// The mirror that reverses the rows, as a twisted seam does.
  [[nodiscard]] const Turn& upside_down() const;

  /// With the columns counted in unit cells.
  [[nodiscard]] Cell in_units(Cell cell) const {
    return {cell.row, floor_divide(cell.column, period()), cell.layer};
  }
  [[nodiscard]] std::vector<Cell> in_units(std::vector<Cell> positions) const;
  [[nodiscard]] Extent in_units(Extent extent) const {
    return {extent.rows, extent.columns / kinds.size(), extent.layers};
  }
  [[nodiscard]] Cell in_cells(Cell unit) const {
    return {unit.row, unit.column * period(), unit.layer};
  }
  [[nodiscard]] Extent in_cells(Extent units) const {
    return {units.rows, units.columns * kinds.size(), units.layers};
  }

  /// What a cell's corners are measured from.
  [[nodiscard]] Point origin_of(const Cell& cell) const;
  [[nodiscard]] Point centre_of(const Cell& cell) const;
  /// In text, cells stand this far apart, and on a sheared grid each row starts one further on.
  [[nodiscard]] std::int64_t text_step() const { return is_sheared() ? 2 / period() : 1; }
};

/// In the order of `Grid`.
std::span<const Lattice> all_lattices();

inline const Lattice& lattice_of(Grid grid) {
  return all_lattices()[static_cast<std::size_t>(grid)];
}
inline const Lattice& lattice_of(const Board& board) { return lattice_of(board.grid()); }

}  // namespace tilecount
