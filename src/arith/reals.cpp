#include "arith/reals.hpp"

#include <mpfr.h>

#include "arith/integers.hpp"

namespace tilecount {
namespace {

// The function must rise, so that both roundings go the same way.
Fraction bound_on(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), const Fraction& value,
                  std::size_t bits, Rounding rounding) {
  const mpfr_rnd_t way = rounding == Rounding::up ? MPFR_RNDU : MPFR_RNDD;
  mpfr_t real;
  mpfr_init2(real, static_cast<mpfr_prec_t>(bits));
  mpfr_set_q(real, value.get_mpq_t(), way);
  function(real, real, way);
  Fraction bound;
  mpfr_get_q(bound.get_mpq_t(), real);
  mpfr_clear(real);
  mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
  return bound;
}

}  // namespace

Fraction logarithm(const Fraction& value, std::size_t bits, Rounding rounding) {
  return bound_on(mpfr_log, value, bits, rounding);
}

Fraction exponential(const Fraction& value, std::size_t bits, Rounding rounding) {
  return bound_on(mpfr_exp, value, bits, rounding);
}

std::string in_decimals(const Fraction& value, std::size_t digits,
                        std::optional<Rounding> rounding) {
  const Fraction scaled = value * power(10, digits, {}) + Fraction(rounding ? 0 : 1) / 2;
  Integer whole;
  (rounding == Rounding::up ? mpz_cdiv_q : mpz_fdiv_q)(whole.get_mpz_t(), scaled.get_num_mpz_t(),
                                                       scaled.get_den_mpz_t());
  std::string text = Integer(abs(whole)).get_str();
  if (text.size() <= digits) text.insert(0, digits + 1 - text.size(), '0');
  if (digits > 0) text.insert(text.size() - digits, 1, '.');
  return whole < 0 ? '-' + text : text;
}

}  // namespace tilecount
