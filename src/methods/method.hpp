#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "instance/task.hpp"
#include "runtime/context.hpp"
#include "tilecount/count.hpp"

namespace tilecount {

/// One count or, for a task with `by`, one for each number of copies, perhaps without the last 0s.
using Counts = std::vector<Integer>;

/// What a method would do with a task, and the means to do it.
struct Offer {
  Plan plan;
  /// Returns the counts, reduced if the task has a modulus. Empty where the job is beyond any
  /// machine.
  std::function<Counts(Context&)> run = {};
  /// Set where planning already showed that there is no tiling.
  std::string why_none = {};
  /// How many times too high the estimate of memory may be. Within that, a job gets its chance.
  double doubt = 1;
  /// Whether a checkpoint keeps its work before the end.
  bool saves_progress = false;
  /// Whether it could keep on disk what is past the memory limit.
  bool can_spill = false;
  /// The prefix of the task's records in a checkpoint. The planner sets it, unless it has the
  /// counts.
  std::string task_name = {};
};

/// A way to count. The planner asks each in turn; see plan.cpp.
struct Method {
  std::string_view name;
  /// What the method needs and the task lacks, as in "flat boards"; empty if it applies.
  std::string_view (*needs)(const Task&);
  /// Roughly how long `offer` takes.
  double (*planning_seconds)(const Task&);
  /// May throw past a limit.
  Offer (*offer)(const Task&, Context&);
};

extern const Method formula_method;
extern const Method determinant_method;
extern const Method profile_method;
extern const Method strip_method;
extern const Method search_method;
extern const Method frontier_method;

}  // namespace tilecount
