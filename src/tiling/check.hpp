#pragma once

#include <string>

#include "tiling/plan.hpp"

namespace tilecount {

/// Counts the task a second way and says which. Throws a fault unless that gives `counts`.
std::string check_count(const Task& task, const Strategy& first, const Counts& counts,
                        Context& context);

}  // namespace tilecount
