#pragma once

#include "jobs/request.hpp"
#include "jobs/result.hpp"

namespace tilecount {

/// Reads the files that the request names. Throws where its options do not go together.
SharedProblem problem_of(const Request& request);

/// Carries out the request's command, and gives each result as soon as it is known.
void answer(const Request& request, const SharedProblem& problem, const Options& options,
            const std::function<void(Result)>& on_result, Effort effort = Effort::thorough);

/// Every way, each found as it is asked for.
Solutions<Result> ways_of(const SharedProblem& problem, const Options& options);

}  // namespace tilecount
