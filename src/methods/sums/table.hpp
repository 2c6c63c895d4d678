#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "instance/clues.hpp"
#include "runtime/monitor.hpp"
#include "tilecount/solve.hpp"

namespace tilecount::sums {

/// A grid with some cells known, and how many of each line's open cells are to be filled.
struct Table {
  Filling grid;
  std::vector<std::int64_t> rows;
  std::vector<std::int64_t> columns;

  /// The sums must fit their lines.
  static Table of(const SumClues& clues, Filling grid);

  [[nodiscard]] Table transposed() const { return {tilecount::transposed(grid), columns, rows}; }
  void set(std::size_t row, std::size_t column, char mark);
  /// Fills or empties the lines that leave no choice, again and again.
  void apply_line_logic();

  friend bool operator==(const Table&, const Table&) = default;
};

/// One filling, by a greedy start and augmenting paths.
std::optional<Filling> find_filling(const Table& table, Monitor& monitor);

/// Fixes the cells of `table` on which all fillings agree, given one of them.
void fix_certain_cells(Table& table, const Filling& filling);

/// All the fillings, the given one first.
Solutions<Filling> fillings_from(const Table& table, const Filling& first);

}  // namespace tilecount::sums
