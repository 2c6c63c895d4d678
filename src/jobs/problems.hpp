// The problem that a request describes, with its files read. Each of these throws where the options
// do not go together.

#pragma once

#include "jobs/request.hpp"
#include "jobs/result.hpp"

namespace tilecount {

TilingProblem tiling_problem(const Request& request);
/// A Family or a TableFamily.
Problem family_of(const Request& request);
/// Absent unless it counts, modulo something, a board with one side above 2^63.
std::optional<FarMember> far_member_of(const Request& request);

}  // namespace tilecount
