#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "runtime/context.hpp"
#include "tilecount/count.hpp"
#include "tiling/task.hpp"

namespace tilecount {

/// What a method would do with a task, and the means to do it.
struct Offer {
  Plan plan;
  /// Returns the count, reduced if the task has a modulus. Empty where the job is beyond any
  /// machine.
  std::function<Integer(Context&)> run = {};
  /// Set where planning already showed that there is no tiling.
  std::string why_none = {};
};

/// A way to count. The planner asks each in turn; see plan.cpp.
struct Method {
  std::string_view name;
  /// What the method needs and the task lacks, as in "flat boards"; empty if it applies.
  std::string_view (*needs)(const Task&);
  /// Roughly how long `offer` takes for each cell of the board.
  double planning_seconds_per_cell;
  /// May throw past a limit.
  Offer (*offer)(const Task&, Context&);
};

extern const Method formula_method;
extern const Method determinant_method;
extern const Method profile_method;

}  // namespace tilecount
