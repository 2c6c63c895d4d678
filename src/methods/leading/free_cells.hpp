#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runtime/monitor.hpp"
#include "tilecount/filling.hpp"

namespace tilecount {

/// Why the clues allow no filling: one does not fit, or two disagree about a cell.
std::optional<std::string> find_clash(const LeadingClues& clues);

/// The cells that no clue speaks of. The clues must not clash.
std::uint64_t free_cells(const LeadingClues& clues);

/// The same, or nothing on a clash, by looking at every cell. It serves `--check`.
std::optional<std::uint64_t> free_cells_one_by_one(const LeadingClues& clues, Monitor& monitor);

/// What the clues make of a cell: '#', '.' or '?'. They must not clash.
inline char fixed_cell(const LeadingClues& clues, std::size_t row, std::size_t column) {
  if (column < clues.rows[row] || row < clues.columns[column]) return '#';
  return column == clues.rows[row] || row == clues.columns[column] ? '.' : '?';
}

}  // namespace tilecount
