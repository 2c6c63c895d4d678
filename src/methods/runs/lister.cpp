// Lists a nonogram's solutions by asking, for each open cell from the last to the first, for a
// solution that agrees before that cell and differs at it. No time is spent in branches without
// one.

#include "methods/runs/lister.hpp"

#include <algorithm>

#include "methods/runs/parts.hpp"

namespace tilecount::runs {

const Values* Lister::next() {
  for (std::uint32_t cell = 0; cell < solution_.size() && !is_spent_; ++cell) {
    if (!is_open(grid_[cell])) continue;
    untried_.push_back(grid_.trail().size());
    grid_.assume(cell, solution_[cell]);
  }
  while (!untried_.empty()) {
    const bool is_sound = grid_.assume_otherwise(untried_.back());
    untried_.pop_back();
    if (!is_sound || finder_.find(grid_.open_cells(), solution_) != Verdict::found) {
      continue;
    }
    for (const Grid::Change& change : std::span(grid_.trail()).subspan(start_)) {
      if (!is_open(change.after)) solution_[change.cell] = change.after;
    }
    return &solution_;
  }
  is_spent_ = true;
  return nullptr;
}

void mark_differences(std::span<const std::uint32_t> cells, const Values& one, const Values& other,
                      std::vector<bool>& differs) {
  for (const std::uint32_t cell : cells) differs[cell] = differs[cell] || one[cell] != other[cell];
}

// Each round allows four times the work for one cell, so that the easy cells are found first.
bool find_ambiguous(Grid& grid, Finder& finder, const Values& solution, double limit,
                    std::vector<bool>& is_ambiguous) {
  std::vector<Part> parts = Splitter(grid).split(grid.open_cells());
  Values other = solution;
  bool is_complete = false;
  for (double allowance = 0; !is_complete; allowance = 4 * allowance + 1e-3) {
    is_complete = true;
    for (const Part& part : parts) {
      for (const std::uint32_t cell : part.cells) {
        if (is_ambiguous[cell] || !is_open(grid[cell])) continue;
        if (finder.work() > limit) return false;
        const std::size_t before = grid.trail().size();
        const Verdict verdict =
            grid.assume(cell, grid[cell] & ~solution[cell])
                ? finder.find(part.cells, other, std::min(limit, finder.work() + allowance))
                : Verdict::none;
        grid.undo_to(before);
        is_complete = is_complete && verdict != Verdict::undecided;
        if (verdict == Verdict::none) grid.assume(cell, solution[cell]);
        if (verdict == Verdict::found) mark_differences(part.cells, solution, other, is_ambiguous);
      }
    }
  }
  return true;
}

}  // namespace tilecount::runs
