#pragma once

#include <algorithm>
#include <cstdint>

#include "arith/integers.hpp"

namespace tilecount {

// Arguments are residues of a modulus of at most 2^63, so that a sum of two does not wrap.

constexpr std::uint64_t add_modulo(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
  const std::uint64_t sum = a + b;
  return sum >= modulus ? sum - modulus : sum;
}

// The wrong one of the two has wrapped or is above the modulus. Unlike a branch, this costs the
// same for any input.
constexpr std::uint64_t subtract_modulo(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
  return std::min(a - b, a - b + modulus);
}

constexpr std::uint64_t multiply_modulo(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
  return static_cast<std::uint64_t>(Uint128{a} * b % modulus);
}

std::uint64_t power_modulo(std::uint64_t base, std::uint64_t exponent, std::uint64_t modulus);

/// `unit` must be coprime to the modulus.
std::uint64_t inverse_modulo(std::uint64_t unit, std::uint64_t modulus);

/// The same for its denominator.
std::uint64_t residue_of_fraction(const Fraction& value, std::uint64_t modulus);

/// Shoup's multiplication by one residue, many times over, with no division.
class FixedFactor {
 public:
  FixedFactor(std::uint64_t factor, std::uint64_t modulus)
      : factor_(factor),
        quotient_(static_cast<std::uint64_t>((Uint128{factor} << 64) / modulus)),
        modulus_(modulus) {}

  // The estimated quotient is short by less than 2, so the remainder is below 2 * modulus <= 2^64.
  [[nodiscard]] std::uint64_t times(std::uint64_t value) const {
    const auto quotient = static_cast<std::uint64_t>(Uint128{quotient_} * value >> 64);
    return add_modulo(factor_ * value - quotient * modulus_, 0, modulus_);
  }

 private:
  std::uint64_t factor_;
  std::uint64_t quotient_;
  std::uint64_t modulus_;
};

/// Residues of an odd modulus in Montgomery's form, that is times 2^64.
class MontgomeryRing {
 public:
  using Element = std::uint64_t;

  explicit MontgomeryRing(std::uint64_t modulus) : modulus_(modulus), inverse_(modulus) {
    for (int bits = 3; bits < 64; bits *= 2) inverse_ *= 2 - modulus * inverse_;  // Newton
  }

  [[nodiscard]] Element constant(std::uint64_t value) const {
    return static_cast<Element>((Uint128{value} << 64) % modulus_);
  }
  [[nodiscard]] std::uint64_t value_of(Element a) const { return multiply(a, 1); }
  [[nodiscard]] Element add(Element a, Element b) const { return add_modulo(a, b, modulus_); }
  [[nodiscard]] Element subtract(Element a, Element b) const {
    return subtract_modulo(a, b, modulus_);
  }
  // The product and the multiple of the modulus agree in their low halves, and both high halves
  // are below the modulus.
  [[nodiscard]] Element multiply(Element a, Element b) const {
    const Uint128 product = Uint128{a} * b;
    const Uint128 multiple = Uint128{static_cast<std::uint64_t>(product) * inverse_} * modulus_;
    return subtract(static_cast<Element>(product >> 64), static_cast<Element>(multiple >> 64));
  }

 private:
  std::uint64_t modulus_;
  std::uint64_t inverse_;
};

}  // namespace tilecount
