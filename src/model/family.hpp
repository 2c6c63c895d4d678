#pragma once

#include <string>

#include "instance/task.hpp"
#include "tilecount/family.hpp"

namespace tilecount {

/// Empty if just one side grows with N, and nothing else depends on it.
std::string why_no_strip(const Family& family);

/// A member so long that its blocks, moves and symmetries are settled, with its series.
/// Absent unless that is empty, and the strip is one that can be compiled.
std::optional<Task> long_member_of(const Family& family, Modulus modulus);

}  // namespace tilecount
