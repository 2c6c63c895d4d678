#pragma once

#include "model/problem.hpp"
#include "plan/check.hpp"

namespace tilecount {

/// Counts a member without the strip's sweep, and throws a fault unless that gives `counts`.
inline std::string check_term(const TilingProblem& member, const Scope& scope, const Counts& counts,
                              const std::string& method, Modulus modulus, Context& context) {
  return check_count(task_of(member, Weighing(member, scope), modulus), FirstWay{{method}, method},
                     counts, context);
}

}  // namespace tilecount
