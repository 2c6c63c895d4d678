#pragma once

#include <optional>
#include <vector>

#include "methods/runs/finder.hpp"

namespace tilecount::runs {

/// Lists solutions. It follows the one at hand down to the last open cell, and on the way back asks
/// for one that differs at each, so the next solution is the nearest, and cheap.
class Lister {
 public:
  /// It changes the grid as it goes, and leaves it as it was when it is destroyed.
  Lister(Grid& grid, Finder& finder, Values first)
      : grid_(grid), finder_(finder), start_(grid.trail().size()), solution_(std::move(first)) {}
  ~Lister() { grid_.undo_to(start_); }
  Lister(const Lister&) = delete;
  Lister& operator=(const Lister&) = delete;

  /// A solution that it has not had before; null if there is none.
  const Values* next();

 private:
  Grid& grid_;
  Finder& finder_;
  std::size_t start_;
  Values solution_;
  bool is_spent_ = false;
  std::vector<std::size_t> untried_;  // where the trail stood at each cell with one value tried
};

void mark_differences(std::span<const std::uint32_t> cells, const Values& one, const Values& other,
                      std::vector<bool>& differs);

/// The open cells that differ between solutions, given one. False if the work passed `limit` first.
bool find_ambiguous(Grid& grid, Finder& finder, const Values& solution, double limit,
                    std::vector<bool>& is_ambiguous);

}  // namespace tilecount::runs
