#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace tilecount {

/// What the system lets this process use.
struct Allotment {
  std::vector<unsigned> cores;  ///< Those that it may run on, in rising order.
  double cores_of_time;         ///< A quota, which it shares with its neighbours.
  std::uint64_t shared_bytes;   ///< The machine's or its control group's, shared in the same way.
  std::uint64_t own_bytes;      ///< What its resource limits leave.
};

Allotment allotment();

/// The threads that a process should run, given the cores of all those on its machine, its own
/// among them. A core is divided among those that may run on it.
unsigned share_of_cores(const Allotment& own, std::span<const std::vector<unsigned>> all_cores);

/// `baseline` is what the compiler may assume of every processor: NEON on ARM, else portable code.
enum class Simd { avx512, avx2, baseline };

std::string_view name_of(Simd simd);
/// The instruction sets of this processor, best first.
std::vector<Simd> supported_simd();

}  // namespace tilecount
