#pragma once

#include <span>
#include <string>
#include <vector>

#include "methods/runs/grid.hpp"

namespace tilecount::runs {

/// Open cells that depend on each other and on no others.
struct Part {
  Cells cells;  ///< In reading order.
  /// Two parts with one key have the same solutions, whatever else is in the grid.
  std::string key;
};

/// Splits those of `cells` that are open; they must be whole parts. Where a line can be in only one
/// state, the cells before and after that place do not depend on each other through it.
class Splitter {
 public:
  explicit Splitter(Grid& grid) : grid_(grid), number_(grid.values().size(), absent) {}

  /// The smallest first.
  std::vector<Part> split(std::span<const std::uint32_t> cells);

 private:
  static constexpr std::uint32_t absent = ~0U;

  struct Stretch {
    std::uint32_t member;
    std::size_t key_end;
  };

  void join_along(std::size_t index);
  std::uint32_t root_of(std::uint32_t member);

  Grid& grid_;
  Cells number_;  // of each cell that is being split
  Cells parent_;
  std::vector<Stretch> stretches_;
  std::string keys_;
};

}  // namespace tilecount::runs
