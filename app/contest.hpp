#pragma once

#include "jobs/result.hpp"

namespace tilecount::app {

/// The problem of the contest with this name, from standard input. Sets the contest's modulus.
SharedProblem read_contest(const std::string& name, Options& options);

}  // namespace tilecount::app
