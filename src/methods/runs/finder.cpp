// Finds one solution of a nonogram. Line logic and probing settle most cells of most puzzles. A
// short depth-first search comes next, and only what defeats that goes to the SAT solver.

#include "methods/runs/finder.hpp"
#include "runtime/costs.hpp"

#include <algorithm>

namespace tilecount::runs {

Finder::Finder(const ColourNonogram& clues, Grid& grid, Resources& resources)
    : clues_(clues),
      grid_(grid),
      resources_(resources),
      certain_(grid.values()),
      certain_trail_(grid.trail().size()),
      blame_(grid.lines().size(), 1) {}

double Finder::work() const {
  return cost::line_logic * static_cast<double>(grid_.lines_solved()) +
         cost::sat_conflict * static_cast<double>(sat_ ? sat_->conflicts() : 0) +
         cost::sat_call * static_cast<double>(sat_calls_);
}

// A colour that fails is ruled out, and so is any, anywhere, that none of the cell's leaves.
bool Finder::probe_cell(std::uint32_t cell, Values& implied) {
  const std::size_t before = grid_.trail().size();
  const Value all = grid_[cell];
  Cells narrowed;
  for (Value rest = all; rest != 0; rest -= std::bit_floor(rest)) {
    if (!grid_.assume(cell, std::bit_floor(rest))) return grid_.assume_otherwise(before);
    for (std::size_t i = before; i < grid_.trail().size() && rest == all; ++i)
      implied[narrowed.emplace_back(grid_.trail()[i].cell)] = 0;
    for (const std::uint32_t other : narrowed) implied[other] |= grid_[other];
    grid_.undo_to(before);
    std::erase_if(narrowed, [&](std::uint32_t other) { return implied[other] == grid_[other]; });
  }
  return std::ranges::all_of(narrowed, [&](std::uint32_t other) {
    const Value left = grid_[other] & implied[other];
    return left == grid_[other] || (left != 0 && grid_.assume(other, left));
  });
}

bool Finder::probe() {
  Values implied = grid_.values();
  for (std::size_t known = 0; std::exchange(known, grid_.trail().size() + 1) != known;) {
    for (const std::uint32_t cell : grid_.open_cells()) {
      resources_.poll();
      if (is_open(grid_[cell]) && !probe_cell(cell, implied)) return false;
    }
  }
  certain_ = grid_.values();
  certain_trail_ = grid_.trail().size();
  return true;
}

std::uint32_t Finder::choose(std::span<const std::uint32_t> cells) const {
  std::uint32_t best = ~0U;
  double most_blame = -1;
  const auto columns = static_cast<std::uint32_t>(grid_.columns());
  for (const std::uint32_t cell : cells) {
    if (!is_open(grid_[cell])) continue;
    const double blame = blame_[cell / columns] + blame_[grid_.rows() + cell % columns];
    if (blame <= most_blame) continue;
    most_blame = blame;
    best = cell;
  }
  return best;
}

// Depth first, where two lines cross that failed most of late.
Verdict Finder::search(std::span<const std::uint32_t> cells, Values& solution,
                       std::size_t most_failures) {
  const std::size_t start = grid_.trail().size();
  std::vector<std::size_t> untried;  // where the trail stood at each first guess
  Verdict verdict = Verdict::found;
  for (std::uint32_t cell = choose(cells); cell != ~0U && verdict == Verdict::found;
       cell = choose(cells)) {
    if (cells.size() > 1000) resources_.poll();
    untried.push_back(grid_.trail().size());
    const Value liked = grid_[cell] & solution[cell];
    bool is_sound = grid_.assume(cell, std::bit_floor(liked != 0 ? liked : grid_[cell]));
    while (!is_sound && verdict == Verdict::found) {
      blame_[grid_.failed_line()] += next_blame_ *= 1.03;
      if (next_blame_ > 1e100) {
        for (double& blame : blame_) blame /= next_blame_;
        next_blame_ = 1;
      }
      if (untried.empty() || most_failures-- == 0) {
        verdict = untried.empty() ? Verdict::none : Verdict::undecided;
        break;
      }
      is_sound = grid_.assume_otherwise(untried.back());
      untried.pop_back();
    }
  }
  if (verdict == Verdict::found) {
    for (const std::uint32_t cell : cells) solution[cell] = grid_[cell];
  }
  grid_.undo_to(start);
  return verdict;
}

Verdict Finder::find(std::span<const std::uint32_t> cells, Values& solution, double limit) {
  resources_.poll();
  // Once the clauses are written, they are the better bet.
  const int restarts = sat_ ? 1 : 40;
  constexpr std::size_t failures_per_restart = 100;
  for (int attempt = 0; attempt < restarts; ++attempt) {
    const Verdict verdict = search(cells, solution, failures_per_restart);
    if (verdict != Verdict::undecided) return verdict;
  }
  if (work() > limit) return Verdict::undecided;
  if (!sat_) sat_ = std::make_unique<Sat>(clues_, certain_, resources_);
  ++sat_calls_;
  const double conflicts = std::max((limit - work()) / cost::sat_conflict, 100.0);
  const Verdict verdict = sat_->solve(std::span(grid_.trail()).subspan(certain_trail_),
                                      conflicts < 1e9 ? static_cast<int>(conflicts) : -1);
  if (verdict == Verdict::found) {
    for (const std::uint32_t cell : cells) solution[cell] = sat_->value_of(cell);
  }
  return verdict;
}

}  // namespace tilecount::runs
