#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "tiling/method.hpp"

namespace tilecount {

/// The methods that the planner may choose from.
struct MethodFilter {
  std::string only = {};
  std::set<std::string> excluded = {};
};

/// A factor of the count: one part of the board, which occurs `copies` times.
struct Factor {
  Offer offer;
  std::uint64_t copies = 1;
};

/// How a task will be counted.
struct Strategy {
  std::vector<Factor> factors;
  Modulus modulus;
  std::string why_none = {};  ///< If set, the count is 0.

  /// The dearest factor's plan, with the time of all.
  [[nodiscard]] Plan summary() const;
  [[nodiscard]] bool is_affordable(const Context& context) const;
  /// Throws, before any counting, if a factor is past a limit.
  Integer run(Context& context) const;
};

/// Throws bad input if no method passes the filter and applies.
Strategy plan_task(const Task& task, const MethodFilter& filter, Context& context);

}  // namespace tilecount
