#include "runtime/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

#include "runtime/control_groups.hpp"

namespace tilecount {
namespace {

std::vector<unsigned> allowed_cores() {
  cpu_set_t allowed;
  const bool is_known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  const unsigned all = is_known ? CPU_SETSIZE : std::thread::hardware_concurrency();
  std::vector<unsigned> cores;
  for (unsigned core = 0; core < all; ++core) {
    if (!is_known || CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  return cores;
}

// These limits count all that is mapped, the program and its libraries too.
std::uint64_t room_to_map(std::uint64_t page_bytes) {
  std::uint64_t all_pages = 0;
  std::uint64_t data_pages = 0;
  std::uint64_t skipped = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> skipped >> skipped >> skipped >> skipped >>
      data_pages;
  const auto room = [&](auto resource, std::uint64_t pages) -> std::uint64_t {
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit.rlim_cur - std::min<std::uint64_t>(limit.rlim_cur, pages * page_bytes);
  };
  return std::min(room(RLIMIT_AS, all_pages), room(RLIMIT_DATA, data_pages));
}

}  // namespace

Allotment allotment() {
  const auto page_bytes = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  const auto pages = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES));
  const GroupLimits group = group_limits();
  return {allowed_cores(), group.cores, std::min(pages * page_bytes, group.bytes),
          room_to_map(page_bytes)};
}

unsigned share_of_cores(const Allotment& own, std::span<const std::vector<unsigned>> all_cores) {
  double share = 0;
  for (const unsigned core : own.cores) {
    share += 1.0 / static_cast<double>(std::ranges::count_if(all_cores, [&](const auto& cores) {
               return std::ranges::binary_search(cores, core);
             }));
  }
  share = std::min(share, std::ceil(own.cores_of_time) / static_cast<double>(all_cores.size()));
  return std::max(static_cast<unsigned>(share + 1e-6), 1U);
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
