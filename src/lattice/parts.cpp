// A board falls into parts that no connected tile can join, and its count is the product of theirs.
// They are found by union-find on whole runs of cells, so the work follows the runs and not the
// area.

#include "lattice/parts.hpp"

#include <algorithm>
#include <map>

#include "arith/union_find.hpp"
#include "lattice/lattice.hpp"

namespace tilecount {
namespace {

Cell last_cell(const Run& run) {
  return {run.first.row, run.first.column + run.length - 1, run.first.layer};
}

// Joins each run to those that it overlaps when moved back by `step`.
void join_neighbours(const std::vector<Run>& runs, const Cell& step, UnionFind& groups) {
  std::size_t earliest = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run moved{runs[i].first - step, runs[i].length};
    while (last_cell(runs[earliest]) < moved.first) ++earliest;
    for (std::size_t j = earliest; runs[j].first <= last_cell(moved); ++j) groups.join(i, j);
  }
}

Extent shift_to_origin(std::vector<Run>& runs, std::int64_t period) {
  Cell low = runs.front().first;
  Cell high = low;
  for (const Run& run : runs) {
    low = {std::min(low.row, run.first.row), std::min(low.column, run.first.column), low.layer};
    high = {std::max(high.row, run.first.row), std::max(high.column, last_cell(run).column),
            run.first.layer};
  }
  low.column -= low.column % period;
  for (Run& run : runs) run.first = run.first - low;
  return {static_cast<std::uint64_t>(high.row - low.row + 1),
          static_cast<std::uint64_t>(high.column - low.column + 1),
          static_cast<std::uint64_t>(high.layer - low.layer + 1)};
}

}  // namespace

std::vector<Part> split_into_parts(const Board& board) {
  const std::vector<Run> runs = board.runs();
  UnionFind groups(runs.size());
  const Lattice& lattice = lattice_of(board);
  for (const Cell& step : lattice.kinds.back().steps) {
    if (Cell{step.row, 0, step.layer} > Cell{}) join_neighbours(runs, step, groups);
  }

  std::vector<std::vector<Run>> grouped;
  std::vector<std::size_t> group_of_root(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (groups.root(i) == i) {
      group_of_root[i] = grouped.size();
      grouped.emplace_back();
    }
    grouped[group_of_root[groups.root(i)]].push_back(runs[i]);
  }

  std::vector<Part> parts;
  std::map<std::vector<Run>, std::size_t> known;
  for (std::vector<Run>& group : grouped) {
    const Cell first = group.front().first;
    const Extent extent = shift_to_origin(group, lattice.period());
    const auto [entry, is_new] = known.try_emplace(std::move(group), parts.size());
    if (is_new) {
      parts.push_back({Board::from_runs(extent, entry->first).set_grid(board.grid()), first});
    } else {
      ++parts[entry->second].copies;
    }
  }
  return parts;
}

}  // namespace tilecount
