#pragma once

#include "request.hpp"

namespace tilecount::app {

void run_count(const Request& request);
void run_sequence(const Request& request);
void run_recurrence(const Request& request);
void run_contest(const Request& request);

}  // namespace tilecount::app
