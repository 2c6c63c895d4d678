#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace tilecount {

/// The lowest `count` bits, for a count below 64.
constexpr std::uint64_t low_bits(unsigned count) { return (std::uint64_t{1} << count) - 1; }

constexpr std::uint64_t lowest_bit(std::uint64_t bits) { return bits & -bits; }

/// For inner loops, as std::popcount is a call where the instruction may be missing.
constexpr std::size_t bits_set(std::uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

/// The subsets of `mask` in rising order; 0 follows the last.
constexpr std::uint64_t next_subset(std::uint64_t subset, std::uint64_t mask) {
  return (subset - mask) & mask;
}

/// The bits of `value` under `mask`, closed up at the low end.
constexpr std::uint64_t gather_bits(std::uint64_t value, std::uint64_t mask) {
  std::uint64_t result = 0;
  for (std::uint64_t bit = 1; mask != 0; mask &= mask - 1, bit <<= 1) {
    if ((value & lowest_bit(mask)) != 0) result |= bit;
  }
  return result;
}

/// The low bits of `value`, spread out to the places of `mask`.
constexpr std::uint64_t scatter_bits(std::uint64_t value, std::uint64_t mask) {
  std::uint64_t result = 0;
  for (; value != 0 && mask != 0; mask &= mask - 1, value >>= 1) {
    if ((value & 1) != 0) result |= lowest_bit(mask);
  }
  return result;
}

/// Stirs words into a running hash. Checkpoints hold such hashes, so this must stay as it is.
constexpr std::uint64_t stirred(std::uint64_t hash, std::initializer_list<std::uint64_t> words) {
  for (const std::uint64_t word : words) hash = (hash ^ hash >> 32 ^ word) * 0x9E3779B97F4A7C15 + 1;
  return hash;
}

}  // namespace tilecount
