#include "arith/modular.hpp"

#include "runtime/fail.hpp"

#include "arith/flint.hpp"

namespace tilecount {

std::uint64_t power_modulo(std::uint64_t base, std::uint64_t exponent, std::uint64_t modulus) {
  return n_powmod2_ui_preinv(base % modulus, exponent, modulus, n_preinvert_limb(modulus));
}

std::uint64_t inverse_modulo(std::uint64_t unit, std::uint64_t modulus) {
  if (modulus == 1) return 0;
  ulong inverse = 0;
  if (n_gcdinv(&inverse, unit % modulus, modulus) != 1) {
    fault("{} has no inverse modulo {}", unit, modulus);
  }
  return inverse;
}

std::uint64_t residue_of_fraction(const Fraction& value, std::uint64_t modulus) {
  if (modulus == 1) return 0;
  return multiply_modulo(residue(value.get_num(), modulus),
                         inverse_modulo(residue(value.get_den(), modulus), modulus), modulus);
}

}  // namespace tilecount
