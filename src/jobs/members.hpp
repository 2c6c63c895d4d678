#pragma once

#include "model/problem.hpp"
#include "plan/check.hpp"
#include "tilecount/family.hpp"

namespace tilecount {

/// Counts a member without the strip's sweep, and throws a fault unless that gives `value`.
inline std::string check_term(const Family& family, std::uint64_t n, const Integer& value,
                              const std::string& method, Modulus modulus, Context& context) {
  return check_count(task_of(family.member(n), modulus), FirstWay{{method}, method}, {value},
                     context);
}

}  // namespace tilecount
