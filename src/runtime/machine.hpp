#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tilecount {

/// The cores that this process may use, under its affinity mask and its control group.
unsigned usable_cores();
/// The bytes that this process may use, under its resource limits and its control group.
std::uint64_t usable_memory();

/// `baseline` is what the compiler may assume of every processor: NEON on ARM, else portable code.
enum class Simd { avx512, avx2, baseline };

std::string_view name_of(Simd simd);
/// The instruction sets of this processor, best first.
std::vector<Simd> supported_simd();

}  // namespace tilecount
