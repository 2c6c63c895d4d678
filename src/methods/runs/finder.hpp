#pragma once

#include <limits>
#include <memory>
#include <span>

#include "methods/runs/sat.hpp"

namespace tilecount::runs {

/// Finds solutions: by a short search with line logic, and where that fails by CaDiCaL.
class Finder {
 public:
  static constexpr double no_limit = std::numeric_limits<double>::infinity();

  /// The grid must have been propagated. It and the clues must outlive the finder.
  Finder(const ColourNonogram& clues, Grid& grid, Resources& resources);

  /// Sets, for good, the cells that one trial shows. False on a contradiction.
  bool probe();

  /// Looks for values for `cells` that agree with the grid, and writes them into `solution`, whose
  /// old values it tries first. Any other open cells must be independent of these, and solvable.
  /// It gives up once `work()` passes `limit`. The grid is left as it was.
  Verdict find(std::span<const std::uint32_t> cells, Values& solution, double limit = no_limit);

  /// Roughly seconds, but the same on any machine.
  [[nodiscard]] double work() const;

 private:
  Verdict search(std::span<const std::uint32_t> cells, Values& solution, std::size_t most_failures);
  [[nodiscard]] std::uint32_t choose(std::span<const std::uint32_t> cells) const;
  bool probe_cell(std::uint32_t cell, Values& implied);

  const ColourNonogram& clues_;
  Grid& grid_;
  Resources& resources_;
  Values certain_;
  std::size_t certain_trail_;
  std::vector<double> blame_;  // for each line, how often it failed of late
  double next_blame_ = 1;
  std::unique_ptr<Sat> sat_;
  std::uint64_t sat_calls_ = 0;
};

}  // namespace tilecount::runs
