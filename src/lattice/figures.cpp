// The boards that have names. A hexagon or a triangle is a parallelogram with its sharp corners
// cut off.

#include "lattice/figures.hpp"

#include <algorithm>

#include "arith/integers.hpp"
#include "lattice/lattice.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr std::uint64_t longest_listed_side = 1'000'000;

// The cuts are triangles with sides of so many rows, at the upper left and the lower right.
std::vector<RowSpan> spans_between_cuts(std::int64_t period, std::int64_t rows, std::int64_t units,
                                        std::int64_t upper_cut, std::int64_t lower_cut) {
  const auto cut_off = [&](std::int64_t depth) { return depth > 0 ? (depth - 1) * period + 1 : 0; };
  std::vector<RowSpan> spans;
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::int64_t first = cut_off(upper_cut - row);
    const std::int64_t end = units * period - cut_off(lower_cut + row + 1 - rows);
    spans.push_back({first, static_cast<std::uint64_t>(end - first)});
  }
  return spans;
}

Board cut_parallelogram(Grid grid, std::int64_t rows, std::int64_t units, std::int64_t upper_cut,
                        std::int64_t lower_cut) {
  const std::int64_t period = lattice_of(grid).period();
  std::vector<RowSpan> spans = spans_between_cuts(period, rows, units, upper_cut, lower_cut);
  std::vector<Run> runs;
  runs.reserve(spans.size());
  for (const auto& [first, length] : spans)
    runs.push_back({{std::ssize(runs), first}, static_cast<std::int64_t>(length)});
  const Extent extent{spans.size(), static_cast<std::uint64_t>(units * period)};
  return Board::from_runs(extent, std::move(runs)).set_grid(grid, std::move(spans));
}

Board rows_of_squares(Figure figure, std::int64_t side) {
  std::vector<Run> runs;
  const std::int64_t layers = figure == Figure::pyramid ? side : 1;
  if (layers * side * side / 3 > std::int64_t{Board::most_listed_cells})
    past_limit("a {} may have at most {} cells", entry_of(figure).name, Board::most_listed_cells);
  for (std::int64_t layer = 0; layer < layers; ++layer) {
    for (std::int64_t row = 0; row < side - layer; ++row)
      runs.push_back({{row, 0, layer}, figure == Figure::pyramid ? side - layer : row + 1});
  }
  const auto length = static_cast<std::uint64_t>(side);
  return Board::from_runs({length, length, static_cast<std::uint64_t>(layers)}, std::move(runs));
}

}  // namespace

std::span<const FigureEntry> all_figures() {
  using enum Grid;
  static const std::vector<FigureEntry> all{
      {Figure::box, "box", "8x8 or 3x4x5", {}, {2, 3}},
      {Figure::aztec, "aztec", "aztec:5", {square, king, knight}, {1}},
      {Figure::hexagon, "hexagon", "hexagon:3 or hexagon:2,3,4", {triangle, hexagon}, {1, 3}},
      {Figure::triangle, "triangle", "triangle:5", {triangle, hexagon}, {1}},
      {Figure::staircase, "staircase", "staircase:5", {square, king, knight}, {1}},
      {Figure::pyramid, "pyramid", "pyramid:5", {ball}, {1}}};
  return all;
}

Grid grid_of(Figure figure, std::optional<Grid> wanted) {
  const FigureEntry& entry = entry_of(figure);
  if (entry.grids.empty()) return wanted.value_or(Grid::square);
  if (!wanted || std::ranges::count(entry.grids, *wanted) > 0)
    return wanted.value_or(entry.grids.front());
  bad_input("the board {}:N is made of {}, and does not lie on the {} grid", entry.name,
            lattice_of(entry.grids.front()).cells, lattice_of(*wanted).name);
}

Board Board::of_figure(Figure figure, const std::vector<std::uint64_t>& sides,
                       std::optional<Grid> wanted) {
  const FigureEntry& entry = entry_of(figure);
  const Grid grid = grid_of(figure, wanted);
  if (std::ranges::count(entry.side_counts, sides.size()) == 0)
    bad_input("a {} cannot have {} sides; write it like {}", entry.name, sides.size(), entry.forms);
  if (figure == Figure::aztec) return aztec(sides[0]).set_grid(grid);
  if (figure == Figure::box) {
    Extent units = box(sides[0], sides[1], sides.size() == 3 ? sides[2] : 1).extent();
    // This keeps the columns from overflowing, and leaves them too many for `set_grid`.
    if (grid != Grid::square) units.columns = std::min(units.columns, std::uint64_t{1} << 62);
    const Extent extent = lattice_of(grid).in_cells(units);
    return box(extent.rows, extent.columns, extent.layers).set_grid(grid);
  }
  if (std::ranges::max(sides) > longest_listed_side)
    past_limit("a side of a {} may be at most {}", entry.name, longest_listed_side);
  const auto length = [&](std::size_t i) {
    return static_cast<std::int64_t>(sides[i % sides.size()]);
  };
  if (figure == Figure::staircase || figure == Figure::pyramid)
    return rows_of_squares(figure, length(0)).set_grid(grid);
  // Where sides are counted in cells, two of them share the cell at their corner.
  const std::int64_t shared = grid == Grid::hexagon ? 1 : 0;
  if (shared == 1 && std::ranges::min(sides) == 0) return Board().set_grid(grid);
  const std::int64_t cut = length(2) - shared;
  return figure == Figure::triangle
             ? cut_parallelogram(grid, length(0), length(0), cut, 0)
             : cut_parallelogram(grid, length(1) + cut, length(0) + cut, cut, cut);
}

std::optional<std::array<std::uint64_t, 3>> hexagon_sides(const Board& board) {
  if (board.grid() != Grid::triangle || board.wrap() != Wrap::none || !board.is_flat()) return {};
  const auto [rows, units, layers] = lattice_of(board).in_units(board.extent());
  if (board.is_full()) return std::array<std::uint64_t, 3>{units, rows, 0};
  const std::int64_t cut = (board.span_of_row(0).first_column + 1) / 2;
  const auto side = static_cast<std::uint64_t>(cut);
  if (cut == 0 || side > std::min(rows, units) ||
      board.area() != 2 * (to_integer(rows) * units - to_integer(side) * side)) {
    return {};
  }
  // No cell lies outside its row's span, so the area shows that none is missing.
  const std::vector<RowSpan> spans = spans_between_cuts(2, static_cast<std::int64_t>(rows),
                                                        static_cast<std::int64_t>(units), cut, cut);
  for (std::int64_t row = 0; row < std::ssize(spans); ++row) {
    if (board.span_of_row(row) != spans[static_cast<std::size_t>(row)]) return {};
  }
  return std::array{units - side, rows - side, side};
}

}  // namespace tilecount
