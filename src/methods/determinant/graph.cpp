// Kasteleyn (1961): if the edges have signs such that each square has an odd number of negative
// ones, all tilings come into the determinant with the same sign, which then counts them. This file
// sets those signs on any flat board, holes included.

#include "methods/determinant/graph.hpp"

#include <algorithm>
#include <utility>

namespace tilecount::determinant {
namespace {

std::int64_t end_of(const Run& run) { return run.first.column + run.length; }

std::vector<Run> transpose(const std::vector<Run>& runs, std::size_t columns) {
  constexpr auto none = ~std::size_t{0};
  std::vector<Run> result;
  std::vector<std::size_t> latest(columns, none);
  for (const Run& run : runs) {
    for (std::int64_t column = run.first.column; column < end_of(run); ++column) {
      std::size_t& index = latest[static_cast<std::size_t>(column)];
      if (index != none && end_of(result[index]) == run.first.row) {
        ++result[index].length;
      } else {
        index = result.size();
        result.push_back({{column, run.first.row}, 1});
      }
    }
  }
  std::sort(result.begin(), result.end());
  return result;
}

// The work on a row grows with the square of its cells.
bool rows_are_dearer(const std::vector<Run>& runs, const Extent& extent) {
  std::vector<double> in_row(extent.rows);
  std::vector<double> column_change(extent.columns + 1);
  for (const Run& run : runs) {
    in_row[static_cast<std::size_t>(run.first.row)] += static_cast<double>(run.length);
    ++column_change[static_cast<std::size_t>(run.first.column)];
    --column_change[static_cast<std::size_t>(end_of(run))];
  }
  double by_rows = 0;
  double by_columns = 0;
  double in_column = 0;
  for (const double cells : in_row) by_rows += cells * cells;
  for (const double change : column_change) {
    in_column += change;
    by_columns += in_column * in_column;
  }
  return by_rows > 1.1 * by_columns;
}

}  // namespace

Graph::Graph(const std::vector<Run>& runs, bool swap_colours) {
  std::vector<std::uint32_t> first_cell;
  std::uint32_t cells = 0;
  for (const Run& run : runs) {
    first_cell.push_back(cells);
    cells += static_cast<std::uint32_t>(run.length);
  }
  flags_.resize(cells);
  vertical_.assign(cells, {no_cell, no_cell});

  std::uint32_t row_start = 0;
  std::size_t above = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    if (i > 0 && runs[i - 1].first.row != run.first.row) row_start = first_cell[i];
    const auto cell_at = [&](std::size_t index, std::int64_t column) {
      return first_cell[index] + static_cast<std::uint32_t>(column - runs[index].first.column);
    };
    for (std::int64_t column = run.first.column; column < end_of(run); ++column) {
      const std::uint32_t cell = cell_at(i, column);
      flags_[cell] = static_cast<std::uint8_t>(
          (((run.first.row ^ column) & 1) == (swap_colours ? 0 : 1) ? white : 0) |
          (column > run.first.column ? has_left : 0) | (column + 1 < end_of(run) ? has_right : 0) |
          ((cell - row_start) % 2 == 1 ? negative_below : 0) | (column % 2 == 0 ? even_column : 0));
    }
    const Cell from{run.first.row - 1, run.first.column};
    while (Cell{runs[above].first.row, end_of(runs[above])} <= from) ++above;
    for (std::size_t j = above; runs[j].first < Cell{from.row, end_of(run)}; ++j) {
      const std::int64_t end = std::min(end_of(run), end_of(runs[j]));
      for (std::int64_t column = std::max(from.column, runs[j].first.column); column < end;
           ++column) {
        vertical_[cell_at(i, column)][0] = cell_at(j, column);
        vertical_[cell_at(j, column)][1] = cell_at(i, column);
      }
    }
  }
  tilings_are_negative_ = find_sign(runs, swap_colours);
}

// No tiling need be found for this. Draw one as chords between the cells in reading order. Its term
// in the Pfaffian changes sign with each crossing, each negative edge, and each domino that starts
// on a black cell.
//  - Only upright dominoes cross. If u of them reach down into a row and d reach down from it, its
//    crossings and negative edges come to u * d, modulo 2; and u and d have the parity of the cells
//    above the row, and down to it.
//  - A domino that starts at row + column = s adds 2s + 1 to the sum of that over all cells, which
//    so gives the parity of the sum of s.
// The determinant differs from the Pfaffian by the swaps that alternate white cells with black.
bool Graph::find_sign(const std::vector<Run>& runs, bool swap_colours) const {
  std::uint64_t changes = 0;  // these sums may wrap, as only their lowest bits matter
  std::uint64_t coordinates = 0;
  std::uint64_t above_row = 0;
  std::uint64_t cells = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const auto length = static_cast<std::uint64_t>(runs[i].length);
    coordinates += length * static_cast<std::uint64_t>(runs[i].first.row + runs[i].first.column) +
                   length * (length - 1) / 2;
    cells += length;
    if (i + 1 < runs.size() && runs[i + 1].first.row == runs[i].first.row) continue;
    changes += std::exchange(above_row, cells) * cells;
  }
  const std::uint64_t dominoes = cells / 2;
  const std::uint64_t starting_odd = (coordinates - dominoes) / 2;
  changes += swap_colours ? starting_odd : dominoes - starting_odd;

  std::uint64_t blacks = 0;
  for (std::uint32_t cell = 0; cell < size(); ++cell) {
    changes += is_white(cell) ? blacks : 0;
    blacks += is_white(cell) ? 0 : 1;
  }
  return (changes + dominoes * (dominoes - 1) / 2) % 2 == 1;
}

std::vector<Run> runs_across(const Board& board, bool turned, bool& transposed) {
  std::vector<Run> runs = board.runs();
  transposed = rows_are_dearer(runs, board.extent());
  if (transposed) runs = transpose(runs, board.extent().columns);
  if (turned) {
    for (Run& run : runs) run.first = {-run.first.row, 1 - end_of(run)};
    std::ranges::reverse(runs);
  }
  return runs;
}

}  // namespace tilecount::determinant
