// Triangles and hexagons are drawn where they lie, but held in rows that each start one column of
// text further on. The first cell settles which columns are in step with the grid.

#include "io/sheared.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lattice/shape.hpp"

namespace tilecount {
namespace {

std::string out_of_step(const ShearedMark& mark, Grid grid) {
  if (grid == Grid::hexagon) {
    return "this cell is out of step; hexagons stand in every second column, and one column "
           "further "
           "on in each line";
  }
  return fmt::format(
      "the triangle here must point {}; '^' and 'v' alternate along each line, with no blanks "
      "between them, and down each column",
      mark.character == U'^' ? "down" : "up");
}

}  // namespace

Board sheared_board(const Text& text, Grid grid, const std::vector<ShearedMark>& marks) {
  const Lattice& lattice = lattice_of(grid);
  const auto first = std::ranges::find_if(marks, &ShearedMark::is_cell);
  if (first == marks.end()) return Board().set_grid(grid);
  // Even for a hexagon or a triangle that points down.
  const auto offset = [&](const ShearedMark& mark) {
    const Cell from_first = mark.position - first->position;
    return from_first.column - from_first.row +
           (lattice.period() > 1 && first->character == U'^' ? 1 : 0);
  };
  std::vector<Cell> positions;
  std::vector<bool> is_cell;
  for (const ShearedMark& mark : marks) {
    const bool points_up = lattice.period() > 1 && mark.character == U'^';
    if (mark.is_cell && (offset(mark) % 2 != 0) != points_up)
      text.fail(mark.place.line, mark.place.column, out_of_step(mark, grid));
    if (offset(mark) % lattice.text_step() != 0) continue;
    positions.push_back(
        {mark.position.row, offset(mark) / lattice.text_step(), mark.position.layer});
    is_cell.push_back(mark.is_cell);
  }
  const Cell low{0, low_corner(positions, lattice.period()).column};
  for (Cell& position : positions) position = position - low;
  Extent extent = extent_of(positions);
  extent.columns += extent.columns % lattice.kinds.size();
  std::vector<Run> runs;
  std::vector<RowSpan> spans(extent.rows);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (is_cell[i]) runs.push_back({positions[i], 1});
    auto& [start, length] = spans[static_cast<std::size_t>(positions[i].row)];
    const std::int64_t column = positions[i].column;
    const std::int64_t end = std::max(column + 1, start + static_cast<std::int64_t>(length));
    start = length == 0 ? column : std::min(start, column);
    length = static_cast<std::uint64_t>(end - start);
  }
  return Board::from_runs(extent, std::move(runs)).set_grid(grid, std::move(spans));
}

}  // namespace tilecount
