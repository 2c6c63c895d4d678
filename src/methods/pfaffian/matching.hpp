#pragma once

#include "instance/cover.hpp"
#include "runtime/monitor.hpp"

namespace tilecount::pfaffian {

/// One tiling of a cover whose placements all have two cells, planar or not. Absent if it has none.
std::optional<Choices> perfect_matching(const Cover& cover, Monitor& monitor);

}  // namespace tilecount::pfaffian
