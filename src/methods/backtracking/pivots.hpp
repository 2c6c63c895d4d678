#pragma once

#include "methods/tree_search.hpp"

namespace tilecount::backtracking {

/// An estimate is not carried on past this, and is then only a lower bound.
inline double hopeless_seconds(const Task& task) {
  return std::min(1e12, 1 + 1e4 * task.time_to_beat);
}

/// The search on the task's matrix, with the pivot that looks best. A Matrix must take the task.
TreeSearch plan_search(const Task& task, bool lists_tilings, Resources& resources);

}  // namespace tilecount::backtracking
