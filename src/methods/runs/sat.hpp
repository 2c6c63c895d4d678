#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "methods/runs/grid.hpp"
#include "runtime/resources.hpp"

namespace tilecount::runs {

enum class Verdict { found, none, undecided };

/// A nonogram as clauses for CaDiCaL, which keeps what it learns from one question to the next.
class Sat {
 public:
  /// The cells that `known` has set hold for all questions.
  Sat(const ColourNonogram& clues, const Values& known, Resources& resources);
  ~Sat();
  Sat(const Sat&) = delete;
  Sat& operator=(const Sat&) = delete;

  /// Looks for a solution that keeps these changes.
  Verdict solve(std::span<const Grid::Change> changes, int most_conflicts);
  /// In the solution just found.
  [[nodiscard]] Value value_of(std::uint32_t cell) const;
  /// Rules out the solution just found.
  void exclude();

  [[nodiscard]] std::uint64_t conflicts() const;

 private:
  class Solver;
  std::unique_ptr<Solver> solver_;
};

}  // namespace tilecount::runs
