#pragma once

#include <string>

#include "checkpoint/checkpoint.hpp"

namespace tilecount {

/// Notes the order of the sweep that the job in hand has begun, so that a later run takes the same.
void remember_order(const std::string& order, Context& context);

/// Empty unless that job has noted one.
std::string order_under(const std::string& job, const Checkpoint& checkpoint);

}  // namespace tilecount
