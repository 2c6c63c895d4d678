#pragma once

#include <bit>
#include <cstdint>
#include <random>
#include <vector>

#include "arith/integers.hpp"

namespace tilecount {

/// The dice for one draw. The standard fixes this engine's output, but not that of its
/// distributions, so they are not used.
class Dice {
 public:
  Dice(std::uint64_t seed, std::uint64_t draw) {
    std::seed_seq words{seed & 0xFFFFFFFF, seed >> 32, draw & 0xFFFFFFFF, draw >> 32};
    engine_.seed(words);
  }

  std::uint64_t word() { return engine_(); }
  /// From 0 up to 1, in steps of 2^-53.
  double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  std::uint64_t below(std::uint64_t limit) {
    const std::uint64_t mask = ~std::uint64_t{0} >> std::countl_zero(limit);
    std::uint64_t value = engine_() & mask;
    while (value >= limit) value = engine_() & mask;
    return value;
  }

  Integer below(const Integer& limit) {
    std::vector<std::uint64_t> limbs(mpz_size(limit.get_mpz_t()));
    const std::uint64_t top = mpz_getlimbn(limit.get_mpz_t(), std::ssize(limbs) - 1);
    while (true) {
      for (std::uint64_t& limb : limbs) limb = engine_();
      limbs.back() >>= std::countl_zero(top);
      if (Integer value = from_limbs(limbs); value < limit) return value;
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace tilecount
