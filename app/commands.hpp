#pragma once

#include "request.hpp"

namespace tilecount::app {

Status run_count(const Request& request);
Status run_solve(const Request& request);
Status run_sample(const Request& request);
Status run_odds(const Request& request);
Status run_sequence(const Request& request);
Status run_recurrence(const Request& request);
Status run_contest(const Request& request);

}  // namespace tilecount::app
