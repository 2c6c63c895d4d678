#include "tilecount/domino_tiling.hpp"

#include "runtime/fail.hpp"
#include "tilecount/count.hpp"

long long DominoTiling::count(std::vector<std::string> grid) {
  using namespace tilecount;
  std::vector<Cell> cells;
  for (std::size_t row = 0; row < grid.size(); ++row) {
    const std::string& marks = grid[row];
    if (marks.size() != grid[0].size() || marks.find_first_not_of(".X") != std::string::npos) {
      bad_input("row {} of the grid must be {} characters, each '.' or 'X'", row + 1,
                grid[0].size());
    }
    for (std::size_t column = 0; column < marks.size(); ++column) {
      if (marks[column] != '.') continue;
      cells.push_back({static_cast<std::int64_t>(row), static_cast<std::int64_t>(column)});
    }
  }
  const Integer tilings = tilecount::count(TilingProblem{Board::from_cells(cells)}).value;
  if (!tilings.fits_slong_p()) {
    past_limit("the count does not fit in a long long; tilecount::count gives it in full");
  }
  return tilings.get_si();
}
