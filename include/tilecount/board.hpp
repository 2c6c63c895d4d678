#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "tilecount/exact_cover.hpp"
#include "tilecount/graph.hpp"
#include "tilecount/integer.hpp"

namespace tilecount {

/// A position, counted from 0. Cells sort in reading order, layer by layer.
struct Cell {
  std::int64_t row = 0;
  std::int64_t column = 0;
  std::int64_t layer = 0;

  friend Cell operator+(const Cell& a, const Cell& b) {
    return {a.row + b.row, a.column + b.column, a.layer + b.layer};
  }
  friend Cell operator-(const Cell& a, const Cell& b) {
    return {a.row - b.row, a.column - b.column, a.layer - b.layer};
  }
  friend bool operator==(const Cell&, const Cell&) = default;
  friend std::strong_ordering operator<=>(const Cell& a, const Cell& b) {
    if (a.layer != b.layer) return a.layer <=> b.layer;
    return a.row != b.row ? a.row <=> b.row : a.column <=> b.column;
  }
};

/// `length` cells side by side in one row, from `first` to the right.
struct Run {
  Cell first;
  std::int64_t length = 0;

  friend auto operator<=>(const Run&, const Run&) = default;
};

/// The sides of a board's bounding box.
struct Extent {
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  std::uint64_t layers = 1;

  friend auto operator<=>(const Extent&, const Extent&) = default;
};

/// What the cells are, and which of them are neighbours.
enum class Grid {
  square,
  /// Even columns point down, and odd ones up. Each row lies one cell to the right of the one
  /// above.
  triangle,
  hexagon,  ///< Each row lies half a cell to the right of the one above.
  king,     ///< Squares, whose neighbours are a king's move away.
  knight,
  ball,  ///< Each layer lies in the hollows of the one before, half a row and half a column on.
};

/// The outlines that have names; see docs/boards.md.
enum class Figure { box, aztec, hexagon, triangle, staircase, pyramid };

/// Where a row starts, and how many cells or holes it has.
struct RowSpan {
  std::int64_t first_column = 0;
  std::uint64_t length = 0;

  friend bool operator==(const RowSpan&, const RowSpan&) = default;
};

/// Which edges of the bounding box are joined.
enum class Wrap {
  none,
  cylinder,  ///< Left to right.
  torus,     ///< Left to right, and top to bottom.
  moebius,   ///< Left to right, upside down.
  klein,     ///< Left to right upside down, and top to bottom.
  torus3,    ///< Left to right, top to bottom, and the last layer to the first.
};

/// The cells to cover. Boxes and diamonds are held as their sides, so any size costs nothing.
class Board {
 public:
  /// The most cells that a method may have to visit one by one.
  static constexpr std::uint64_t most_listed_cells = 50'000'000;

  /// A board with no cells.
  Board() = default;

  /// Sides go from 0 to 2^63.
  static Board rectangle(std::uint64_t rows, std::uint64_t columns);
  static Board box(std::uint64_t rows, std::uint64_t columns, std::uint64_t layers);
  /// The Aztec diamond, in a square of side 2 * order.
  static Board aztec(std::uint64_t order);
  /// Such as `hexagon:3,4,5`. Without a grid, it is on its usual one. On triangles and hexagons, a
  /// box is a parallelogram.
  static Board of_figure(Figure figure, const std::vector<std::uint64_t>& sides,
                         std::optional<Grid> wanted = {});
  /// The cells of these runs, which must lie in `extent`. They may overlap and come in any order.
  static Board from_runs(Extent extent, std::vector<Run> runs);
  /// These cells, in the smallest box that starts at (0, 0, 0) and holds them.
  static Board from_cells(const std::vector<Cell>& cells);
  /// The cell in row v is the graph's vertex v, and its neighbours are those by an edge. The tiles
  /// are monomino, a vertex, and domino, an edge. Throws if there is a loop.
  static Board of_graph(EdgeList graph);
  /// The cell in row i is the primary item i. The options take the place of tiles, so a problem's
  /// tiles must be left as they are. Throws if an option has an item twice.
  static Board of_exact_cover(ExactCover problem);

  /// So many copies of a flat board or a graph, one above the other.
  [[nodiscard]] Board stacked(std::uint64_t layers) const;

  /// Removes a cell, if it is there. Throws if it lies outside the bounding box.
  Board& block(Cell cell);
  Board& set_wrap(Wrap wrap);
  /// Takes the same positions for cells of that grid. Where rows do not span the bounding box, as
  /// in a hexagon, `rows` has the span of each.
  Board& set_grid(Grid grid, std::vector<RowSpan> rows = {});

  [[nodiscard]] const Extent& extent() const { return extent_; }
  [[nodiscard]] Wrap wrap() const { return wrap_; }
  [[nodiscard]] Grid grid() const { return grid_; }
  /// `--block` and the command's output count a row's cells from the start of this.
  [[nodiscard]] RowSpan span_of_row(std::int64_t row) const;
  /// Null unless the board was made from one.
  [[nodiscard]] const EdgeList* graph() const { return graph_.get(); }
  [[nodiscard]] const ExactCover* exact_cover() const { return exact_cover_.get(); }
  /// Off a grid, the name of each row's; else null.
  [[nodiscard]] const std::vector<std::string>* cell_names() const;
  [[nodiscard]] bool is_flat() const { return extent_.layers <= 1; }
  /// Whether every cell of the bounding box is there.
  [[nodiscard]] bool is_full() const;
  /// The order, if this board is `aztec(order)` with nothing blocked.
  [[nodiscard]] std::optional<std::uint64_t> aztec_order() const;
  /// The cells that `block` took, if this board is a rectangle or box with no others missing.
  [[nodiscard]] std::optional<std::vector<Cell>> blocked_in_box() const;
  /// The flat board, if this one is `stacked` from one with holes, and nothing was blocked since.
  [[nodiscard]] std::optional<Board> cross_section() const;
  [[nodiscard]] bool contains(Cell cell) const;
  [[nodiscard]] Integer area() const;
  /// Cells with an even sum of coordinates, less those with an odd sum. On triangles the row does
  /// not count.
  [[nodiscard]] std::int64_t colour_excess() const;
  /// The longest runs, in reading order. Throws past `most_listed_cells`.
  [[nodiscard]] std::vector<Run> runs() const;

 private:
  enum class Outline { box, aztec, runs, prism };  // a prism has the same runs in each layer

  [[nodiscard]] bool in_extent(Cell cell) const;
  [[nodiscard]] bool in_outline(Cell cell) const;
  [[nodiscard]] std::vector<Run> outline_runs() const;
  void require_seams_to_fit() const;

  Extent extent_;
  Wrap wrap_ = Wrap::none;
  Grid grid_ = Grid::square;
  Outline outline_ = Outline::box;
  std::shared_ptr<const std::vector<RowSpan>> row_spans_;
  std::vector<Run> runs_;
  std::set<Cell> blocked_;
  std::shared_ptr<const EdgeList> graph_;
  std::shared_ptr<const ExactCover> exact_cover_;
};

}  // namespace tilecount
