#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arith/division.hpp"
#include "plan/race.hpp"

namespace tilecount {

/// One part of the board, which occurs `copies` times.
struct Factor {
  Offer offer;  ///< The favourite, and once it has run, the winner.
  std::uint64_t copies = 1;
  /// Absent where there is no rival.
  std::shared_ptr<const Task> task = {};
  std::shared_ptr<Race> race = {};

  Counts run(Context& context);
};

/// `weight` times a product of counts.
struct Term {
  std::vector<Factor> factors;
  std::uint64_t weight = 1;
};

/// How a task will be counted: a sum of terms, divided by the order of the group of symmetries.
struct Strategy {
  std::vector<Term> terms;
  Division division;
  std::string why_none = {};  ///< If set, the count is 0.
  bool keeps_best = false;

  [[nodiscard]] std::vector<const Offer*> offers() const;
  /// The dearest offer's plan, with the time of all.
  [[nodiscard]] Plan summary() const;
  [[nodiscard]] bool is_affordable(const Context& context) const;
  /// Throws, before any counting, if an offer is past a limit.
  Counts run(Context& context);
};

/// Throws bad input if no method passes the filter and applies.
Strategy plan_task(const Task& task, const MethodFilter& filter, Context& context);

}  // namespace tilecount
