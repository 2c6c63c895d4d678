#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tilecount/integer.hpp"

namespace tilecount {

/// Absent for an exact count.
using Modulus = std::optional<std::uint64_t>;

__extension__ using Uint128 = unsigned __int128;

/// The longest exact answer.
inline constexpr double most_digits = 1e8;

static_assert(sizeof(unsigned long) == 8, "GMP's unsigned long functions must take 64 bits");

/// mpz_class has no constructor for uint64_t where that is long long.
inline Integer to_integer(std::uint64_t value) { return {static_cast<unsigned long>(value)}; }

/// The least significant word first.
inline Integer from_limbs(std::span<const std::uint64_t> limbs) {
  Integer value;
  mpz_import(value.get_mpz_t(), limbs.size(), -1, sizeof(std::uint64_t), 0, 0, limbs.data());
  return value;
}

/// From 0 to modulus - 1.
inline std::uint64_t residue(const Integer& value, std::uint64_t modulus) {
  return mpz_fdiv_ui(value.get_mpz_t(), modulus);
}

inline Integer reduced(const Integer& value, Modulus modulus) {
  return modulus ? to_integer(residue(value, *modulus)) : value;
}

Fraction fraction(const Integer& part, const Integer& whole);
/// That fraction, to within a few units in the last place.
double ratio(const Integer& part, const Integer& whole);

/// Throws if an exact answer of this many bits would be longer than `most_digits`.
void require_printable(double bits);
bool is_printable(double bits);

/// Throws if the exact power is not printable.
Integer power_of_two(const Integer& exponent, Modulus modulus);

Integer power(const Integer& base, std::uint64_t exponent, Modulus modulus);

/// Multiplies in a balanced tree, so that many factors cost little more than one product.
Integer product(std::vector<Integer> factors, Modulus modulus);

}  // namespace tilecount
