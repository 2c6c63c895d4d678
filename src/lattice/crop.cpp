#include "lattice/crop.hpp"

namespace tilecount {

Board crop(const Board& board, const Cell& corner, const Extent& extent) {
  std::vector<Run> runs;
  for (std::int64_t layer = 0; layer < static_cast<std::int64_t>(extent.layers); ++layer) {
    for (std::int64_t row = 0; row < static_cast<std::int64_t>(extent.rows); ++row) {
      for (std::int64_t column = 0; column < static_cast<std::int64_t>(extent.columns); ++column) {
        if (board.contains({corner.row + row, corner.column + column, corner.layer + layer})) {
          runs.push_back({{row, column, layer}, 1});
        }
      }
    }
  }
  return Board::from_runs(extent, std::move(runs)).set_grid(board.grid());
}

}  // namespace tilecount
