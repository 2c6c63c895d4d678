#pragma once

#include "methods/motzkin/course.hpp"
#include "runtime/machine.hpp"

namespace tilecount::motzkin {

/// Weights are indexes, or `barred`, into Arithmetic::numbers for this many lanes.
inline constexpr std::size_t lanes_of_numbers = 16;

/// The work on runs of entries. An entry has a number for each of some moduli, and a `size` is that
/// of all the numbers in a run.
template <class Entry>
struct Kernel {
  /// Sets `stays` to skipping * stays + arrives + right * turns, `arrives` to 0, and then `leaves`
  /// to both * the old `stays`. Those two may be one run.
  struct Crossing {
    Entry* stays;
    Entry* arrives;
    const Entry* turns;
    Entry* leaves;
    std::size_t size;
    std::uint32_t skipping;
    std::uint32_t right;
    std::uint32_t both;
  };

  void (*cross)(const Crossing&, const Entry* numbers);
  void (*scale)(Entry* run, std::size_t size, std::uint32_t weight, const Entry* numbers);
  /// Adds each move's source, times the weight, to its target.
  void (*scatter)(std::span<const Move>, const Entry* sources, Entry* targets, std::uint32_t weight,
                  const Entry* numbers);
};

/// An entry of 32-bit numbers has 1, 4 or 8 of them, and one of 64-bit numbers just 1.
template <class Entry>
Kernel<Entry> kernel_for(Simd simd, std::size_t moduli, bool is_scored);

}  // namespace tilecount::motzkin
