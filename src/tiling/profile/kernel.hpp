#pragma once

#include <cstddef>
#include <span>

#include "runtime/machine.hpp"
#include "tiling/profile/schedule.hpp"

namespace tilecount::profile {

/// The inner loops for one instruction set. Entries have 32 or 64 bits.
template <class Entry>
struct Kernel {
  std::size_t lanes;
  /// Each lane has its own modulus, of at most half the entry's range.
  void (*run_steps)(Entry* block, std::span<const Step> steps, const Entry* moduli);
  /// The slices must have equally many live bits, none of them within a vector.
  void (*copy)(const Entry* source, Slice from, Entry* target, Slice to);
};

template <class Entry>
Kernel<Entry> kernel_for(Simd simd);

}  // namespace tilecount::profile
