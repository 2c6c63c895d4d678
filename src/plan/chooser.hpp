#pragma once

#include <set>
#include <string>
#include <vector>

#include "methods/method.hpp"

namespace tilecount {

/// Such as &Method::count or &Method::samples.
using Question = Skill Method::*;
using Methods = std::vector<const Method*>;

/// The methods that the planner may choose from.
struct MethodFilter {
  std::string only = {};
  std::set<std::string> excluded = {};
};

/// Those that pass the filter and can answer, the quickest to plan first.
Methods methods_for(Question question, const Task& task, const MethodFilter& filter);
/// The same, but throws bad input, with the reason, if there is none.
Methods require_methods(Question question, const Task& task, const MethodFilter& filter);

}  // namespace tilecount
