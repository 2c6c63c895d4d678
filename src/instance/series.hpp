#pragma once

#include "tilecount/family.hpp"

namespace tilecount {

/// Strips that are like a task's own instance but for their length, which grows with N.
struct Series {
  [[nodiscard]] std::uint64_t length_at(std::uint64_t n) const;
  /// The least N whose strip is at least this long.
  [[nodiscard]] std::uint64_t first_to_reach(std::uint64_t wanted) const;

  Linear length = {};
  /// From here on, the strips have all the instance's holes, moves and symmetries.
  std::uint64_t settled_length = 0;
  Range range = {};  ///< The N that are wanted.
};

}  // namespace tilecount
