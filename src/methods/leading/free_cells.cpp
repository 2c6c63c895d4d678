// A clue k fixes the first k + 1 cells of its line and says nothing of the rest. So the fixed cells
// either clash or leave 2^free fillings. Two clues can only clash at the one empty cell of either,
// and cell (i, j) is free when j > rows[i] and i > columns[j], which is a dominance count.

#include "methods/leading/free_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "instance/lists.hpp"

namespace tilecount {
namespace {

struct ParallelClues {
  const std::vector<std::uint64_t>& clues;
  std::string_view name;
};

std::optional<std::string> find_clash(const ParallelClues& lines, const ParallelClues& crossing) {
  for (std::size_t line = 0; line < lines.clues.size(); ++line) {
    const std::uint64_t clue = lines.clues[line];
    if (clue > crossing.clues.size()) {
      return fmt::format("the clue {} of {} {} does not fit its {} cells", clue, lines.name,
                         line + 1, crossing.clues.size());
    }
    if (clue < crossing.clues.size() && line < crossing.clues[clue]) {
      return fmt::format("{} {} and {} {} disagree about the cell that they share", lines.name,
                         line + 1, crossing.name, clue + 1);
    }
  }
  return std::nullopt;
}

/// A Fenwick tree over a set of positions.
class PositionCounter {
 public:
  explicit PositionCounter(std::size_t size) : sums_(size + 1) {}

  void insert(std::size_t position) {
    for (std::size_t i = position + 1; i < sums_.size(); i += i & -i) ++sums_[i];
    ++total_;
  }

  [[nodiscard]] std::uint64_t count_above(std::size_t position) const {
    std::uint64_t above = total_;
    for (std::size_t i = std::min(position + 1, sums_.size() - 1); i > 0; i &= i - 1) {
      above -= sums_[i];
    }
    return above;
  }

 private:
  std::vector<std::uint32_t> sums_;
  std::uint64_t total_ = 0;
};

}  // namespace

std::optional<std::string> find_clash(const LeadingClues& clues) {
  const ParallelClues rows{clues.rows, "row"};
  const ParallelClues columns{clues.columns, "column"};
  const std::optional<std::string> clash = find_clash(rows, columns);
  return clash ? clash : find_clash(columns, rows);
}

std::uint64_t free_cells(const LeadingClues& clues) {
  const Lists columns_by_clue(clues.rows.size() + 1, [&](const auto& add) {
    for (std::size_t j = 0; j < clues.columns.size(); ++j) add(clues.columns[j], j);
  });
  PositionCounter past_their_clue(clues.columns.size());
  std::uint64_t free = 0;
  for (std::size_t i = 0; i < clues.rows.size(); ++i) {
    free += past_their_clue.count_above(clues.rows[i]);
    for (const std::uint32_t column : columns_by_clue[i]) past_their_clue.insert(column);
  }
  return free;
}

std::optional<std::uint64_t> free_cells_one_by_one(const LeadingClues& clues, Monitor& monitor) {
  const auto too_long = [](const std::vector<std::uint64_t>& lines, std::size_t length) {
    return !lines.empty() && std::ranges::max(lines) > length;
  };
  if (too_long(clues.rows, clues.columns.size()) || too_long(clues.columns, clues.rows.size())) {
    return std::nullopt;
  }
  std::uint64_t free = 0;
  for (std::size_t i = 0; i < clues.rows.size(); ++i) {
    monitor.poll();
    for (std::size_t j = 0; j < clues.columns.size(); ++j) {
      const bool filled = j < clues.rows[i] || i < clues.columns[j];
      const bool empty = j == clues.rows[i] || i == clues.columns[j];
      if (filled && empty) return std::nullopt;
      free += filled || empty ? 0 : 1;
    }
  }
  return free;
}

}  // namespace tilecount
