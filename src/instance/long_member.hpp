#pragma once

#include "instance/task.hpp"
#include "tilecount/family.hpp"

namespace tilecount {

/// A member of a family of strips, so long that its blocks, moves and symmetries are settled.
struct LongMember {
  [[nodiscard]] std::uint64_t length_at(std::uint64_t n) const;
  /// The least N whose strip is at least this long.
  [[nodiscard]] std::uint64_t first_to_reach(std::uint64_t wanted) const;

  Task task;  ///< Its instance has slices, and they a short strip.
  Linear length;
  std::uint64_t settled_length;  ///< From here on, all members are like this one.
};

}  // namespace tilecount
