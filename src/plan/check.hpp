#pragma once

#include <set>
#include <string>

#include "plan/plan.hpp"

namespace tilecount {

/// How a count was first made.
struct FirstWay {
  std::set<std::string> methods;
  std::string name;
  /// Another method is used only if it takes not much longer than this.
  double seconds = 1e9;
};

/// Counts the task a second way and says which. Throws a fault unless that gives `counts`.
std::string check_count(const Task& task, const FirstWay& first, const Counts& counts,
                        Context& context);
std::string check_count(const Task& task, const Strategy& first, const Counts& counts,
                        Context& context);

}  // namespace tilecount
