// A cell's number in reading order is found by binary search among the board's runs, so no table as
// large as its bounding box is needed.

#include "lattice/cell_index.hpp"

#include <algorithm>

namespace tilecount {

CellIndex::CellIndex(const Board& board) : runs_(board.runs()) {
  std::uint32_t number = 0;
  for (const Run& run : runs_) {
    first_number_.push_back(number);
    number += static_cast<std::uint32_t>(run.length);
  }
}

std::vector<Cell> CellIndex::cells() const {
  std::vector<Cell> cells;
  for (const Run& run : runs_) {
    for (std::int64_t i = 0; i < run.length; ++i) {
      cells.push_back({run.first.row, run.first.column + i, run.first.layer});
    }
  }
  return cells;
}

std::optional<std::uint32_t> CellIndex::find(const Cell& cell) const {
  const auto after = std::ranges::upper_bound(runs_, cell, {}, &Run::first);
  if (after == runs_.begin()) return std::nullopt;
  const auto number = static_cast<std::size_t>(after - runs_.begin() - 1);
  const Run& run = runs_[number];
  if (run.first.row != cell.row || run.first.layer != cell.layer ||
      cell.column - run.first.column >= run.length) {
    return std::nullopt;
  }
  return first_number_[number] + static_cast<std::uint32_t>(cell.column - run.first.column);
}

}  // namespace tilecount
