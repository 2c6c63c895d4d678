#include "runtime/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

namespace tilecount {
namespace {

namespace fs = std::filesystem;

// A limit on any enclosing control group binds too.
std::vector<fs::path> control_groups() {
  std::vector<fs::path> folders{"/sys/fs/cgroup"};
  std::ifstream membership("/proc/self/cgroup");
  for (std::string line; std::getline(membership, line);) {
    if (!line.starts_with("0::/")) continue;
    for (const fs::path& name : fs::path(line.substr(4))) folders.push_back(folders.back() / name);
  }
  return folders;
}

}  // namespace

unsigned usable_cores() {
  std::uint64_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    cores = static_cast<std::uint64_t>(CPU_COUNT(&allowed));
  }
#endif
  for (const fs::path& group : control_groups()) {
    std::uint64_t quota = 0;
    std::uint64_t period = 0;
    if (std::ifstream(group / "cpu.max") >> quota >> period && period > 0) {
      cores = std::min(cores, (quota + period - 1) / period);
    }
  }
  return static_cast<unsigned>(std::max<std::uint64_t>(cores, 1));
}

std::uint64_t usable_memory() {
  std::uint64_t bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
                        static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  std::vector<fs::path> files{"/sys/fs/cgroup/memory/memory.limit_in_bytes"};  // version 1
  for (const fs::path& group : control_groups()) files.push_back(group / "memory.max");
  for (const fs::path& file : files) {
    std::uint64_t limit = 0;
    if (std::ifstream(file) >> limit) bytes = std::min(bytes, limit);
  }
  return bytes;
}

std::string_view name_of(Simd simd) {
  if (simd == Simd::avx512) return "avx512";
  if (simd == Simd::avx2) return "avx2";
#ifdef __aarch64__
  return "neon";
#else
  return "portable";
#endif
}

// Highway's own detection lives in its shared library, which spends 5 ms calibrating a timer as it
// loads. These are the features that its AVX2 and AVX3 targets are compiled for.
std::vector<Simd> supported_simd() {
  std::vector<Simd> sets;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) {
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")) {
      sets.push_back(Simd::avx512);
    }
    sets.push_back(Simd::avx2);
  }
#endif
  sets.push_back(Simd::baseline);
  return sets;
}

}  // namespace tilecount
