// A sum that is known only modulo m cannot be divided by a d that shares a factor with m. Taking
// the terms modulo m * d instead keeps what the division needs.

#include "arith/division.hpp"

#include <numeric>

#include "arith/modular.hpp"
#include "runtime/fail.hpp"

namespace tilecount {

Modulus Division::term_modulus() const {
  if (!modulus || std::gcd(*modulus, divisor) == 1) return modulus;
  return *modulus <= (std::uint64_t{1} << 63) / divisor ? Modulus(*modulus * divisor) : Modulus();
}

Integer Division::quotient(const Integer& sum) const {
  if (divisor == 1 || modulus == 1) return reduced(sum, modulus);
  if (modulus && term_modulus() == modulus) {
    return reduced(sum * to_integer(inverse_modulo(divisor % *modulus, *modulus)), modulus);
  }
  if (residue(sum, divisor) != 0) {
    fault("the symmetric tilings do not add up to whole orbits; please report this");
  }
  return reduced(sum / to_integer(divisor), modulus);
}

}  // namespace tilecount
