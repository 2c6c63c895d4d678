#include "arith/integers.hpp"

#include <cmath>

#include "runtime/fail.hpp"

namespace tilecount {

bool is_printable(double bits) { return bits * std::log10(2.0) <= most_digits; }

void require_printable(double bits) {
  if (is_printable(bits)) return;
  const double digits = bits * std::log10(2.0);
  past_limit(
      "the exact answer would have about {:.2g} digits, past the limit of {:.0f} million; "
      "--mod M gives it modulo M",
      digits, most_digits / 1e6);
}

Integer power_of_two(const Integer& exponent, Modulus modulus) {
  Integer power = 2;
  if (modulus) {
    mpz_powm(power.get_mpz_t(), power.get_mpz_t(), exponent.get_mpz_t(),
             to_integer(*modulus).get_mpz_t());
    return power;
  }
  require_printable(exponent.get_d());
  return Integer(1) << exponent.get_ui();
}

Fraction fraction(const Integer& part, const Integer& whole) {
  Fraction result(part, whole);
  result.canonicalize();
  return result;
}

double ratio(const Integer& part, const Integer& whole) {
  long part_exponent = 0;
  long whole_exponent = 0;
  const double quotient = mpz_get_d_2exp(&part_exponent, part.get_mpz_t()) /
                          mpz_get_d_2exp(&whole_exponent, whole.get_mpz_t());
  return std::scalbln(quotient, part_exponent - whole_exponent);
}

Integer power(const Integer& base, std::uint64_t exponent, Modulus modulus) {
  Integer result;
  if (modulus) {
    mpz_powm_ui(result.get_mpz_t(), base.get_mpz_t(), exponent, to_integer(*modulus).get_mpz_t());
  } else {
    mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  }
  return result;
}

Integer product(std::vector<Integer> factors, Modulus modulus) {
  if (factors.empty()) return reduced(1, modulus);
  for (std::size_t gap = 1; gap < factors.size(); gap *= 2) {
    for (std::size_t i = 0; i + gap < factors.size(); i += 2 * gap) {
      factors[i] = reduced(factors[i] * factors[i + gap], modulus);
      factors[i + gap] = Integer();
    }
  }
  return reduced(factors.front(), modulus);
}

}  // namespace tilecount
