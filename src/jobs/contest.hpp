#pragma once

#include "jobs/request.hpp"
#include "jobs/result.hpp"

namespace tilecount {

/// The problem in a contest's own input, which is the request's file "-". Sets the contest's
/// modulus.
SharedProblem read_contest(const std::string& name, Request request, Options& options);

}  // namespace tilecount
