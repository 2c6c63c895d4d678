#pragma once

#include "invocation.hpp"

namespace tilecount::app {

Status run_count(const Invocation& request);
Status run_solve(const Invocation& request);
Status run_sample(const Invocation& request);
Status run_odds(const Invocation& request);
Status run_sequence(const Invocation& request);
Status run_recurrence(const Invocation& request);
Status run_contest(const Invocation& request);

}  // namespace tilecount::app
