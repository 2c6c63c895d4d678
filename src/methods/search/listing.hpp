#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "instance/task.hpp"

namespace tilecount::search {

struct Listing {
  Plan plan;  ///< For one thread.
  /// Every tiling, as sorted placements, in sorted order.
  std::function<std::vector<std::vector<std::uint32_t>>(Context&)> run;
};

/// Absent where the search does not apply.
std::optional<Listing> plan_listing(const Task& task, Context& context);

}  // namespace tilecount::search
