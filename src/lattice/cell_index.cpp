// A cell's number in reading order is found by binary search among the board's runs, so no table as
// large as its bounding box is needed.

#include "lattice/cell_index.hpp"

#include <algorithm>

namespace tilecount {
namespace {

std::int64_t floor_divide(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

}  // namespace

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

Folded fold(Cell position, const Board& board) {
  const Wrap wrap = board.wrap();
  if (wrap == Wrap::none) return {position};
  const auto rows = static_cast<std::int64_t>(board.extent().rows);
  const auto columns = static_cast<std::int64_t>(board.extent().columns);
  const std::int64_t laps = floor_divide(position.column, columns);
  position.column -= laps * columns;
  const bool flipped = (wrap == Wrap::moebius || wrap == Wrap::klein) && laps % 2 != 0;
  if (flipped) position.row = rows - 1 - position.row;
  if (wrap == Wrap::torus || wrap == Wrap::klein) {
    position.row -= floor_divide(position.row, rows) * rows;
  }
  return {position, flipped};
}

}  // namespace tilecount
