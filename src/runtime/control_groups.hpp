#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>

namespace tilecount {

/// What Linux's control groups allow a process and its neighbours together.
struct GroupLimits {
  std::uint64_t bytes = std::numeric_limits<std::uint64_t>::max();
  double cores = std::numeric_limits<double>::infinity();
};

/// The tightest limits of the process's groups, of version 1 or 2, and of all that enclose them.
GroupLimits group_limits(const std::filesystem::path& process = "/proc/self");

}  // namespace tilecount
