// See cgroups(7) and proc(5). /proc/self/cgroup gives the process's path in each hierarchy, and
// /proc/self/mountinfo tells where a part of that hierarchy can be seen. In a container, that part
// does not start at the hierarchy's root.

#include "runtime/control_groups.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace tilecount {
namespace {

namespace fs = std::filesystem;

struct Membership {
  std::string controllers;  ///< As in "cpu,cpuacct"; empty in version 2.
  fs::path path;
};

std::vector<Membership> memberships_of(const fs::path& process) {
  std::vector<Membership> memberships;
  std::ifstream file(process / "cgroup");
  std::string number;
  std::string controllers;
  std::string path;
  while (std::getline(file, number, ':') && std::getline(file, controllers, ':') &&
         std::getline(file, path)) {
    memberships.push_back({controllers, path});
  }
  return memberships;
}

// "max" and -1 stand for no limit.
void tighten(GroupLimits& limits, const fs::path& group) {
  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    std::uint64_t bytes = 0;
    if (std::ifstream(group / name) >> bytes) limits.bytes = std::min(limits.bytes, bytes);
  }
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0) limits.cores = std::min(limits.cores, quota / period);
}

}  // namespace

GroupLimits group_limits(const fs::path& process) {
  const std::vector<Membership> memberships = memberships_of(process);
  GroupLimits limits;
  std::ifstream mounts(process / "mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    const std::size_t type = line.find(" - cgroup");
    if (type == std::string::npos) continue;
    const bool is_version_2 = line.find(" - cgroup2 ") == type;
    const std::string options = ',' + line.substr(line.rfind(' ') + 1) + ',';
    const auto has = [&](const std::string& option) {
      return options.find(',' + option + ',') != std::string::npos;
    };
    if (!is_version_2 && !has("memory") && !has("cpu")) continue;
    std::string skipped;
    std::string root;
    std::string mount_point;
    std::istringstream(line) >> skipped >> skipped >> skipped >> root >> mount_point;
    for (const auto& [controllers, path] : memberships) {
      if (is_version_2 ? !controllers.empty() : !has(controllers)) continue;
      fs::path group = mount_point;
      tighten(limits, group);
      for (const fs::path& name : path.lexically_relative(root)) {
        if (name == "." || name == "..") break;
        tighten(limits, group /= name);
      }
    }
  }
  return limits;
}

}  // namespace tilecount
