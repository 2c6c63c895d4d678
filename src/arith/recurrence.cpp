// Berlekamp and Massey's algorithm finds the least recurrence of the terms so far, modulo a prime.
// Its coefficients over the integers come by Chinese remaindering. Neither step is trusted: the
// recurrence is then checked on enough terms to prove it. If q has degree d and the sequence has
// some recurrence of degree b, then the errors of q have that one too, so b errors of 0 suffice.

#include "arith/recurrence.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "arith/modular.hpp"
#include "arith/polynomial.hpp"
#include "runtime/fail.hpp"

#include "arith/flint.hpp"

namespace tilecount {
namespace {

/// Owns an fmpz_poly_t.
class IntegerPolynomial {
 public:
  explicit IntegerPolynomial(const Coefficients& coefficients = {}) {
    fmpz_poly_init2(&value_, std::ssize(coefficients));
    for (std::size_t i = 0; i < coefficients.size(); ++i) {
      fmpz_set_mpz(value_.coeffs + i, coefficients[i].get_mpz_t());
    }
    value_.length = std::ssize(coefficients);
    _fmpz_poly_normalise(&value_);
  }
  ~IntegerPolynomial() { fmpz_poly_clear(&value_); }
  IntegerPolynomial(const IntegerPolynomial&) = delete;
  IntegerPolynomial& operator=(const IntegerPolynomial&) = delete;

  fmpz_poly_struct* get() { return &value_; }
  [[nodiscard]] Coefficients first(std::size_t count) const {
    Coefficients coefficients(count);
    for (std::size_t i = 0; i < std::min(count, static_cast<std::size_t>(value_.length)); ++i) {
      fmpz_get_mpz(coefficients[i].get_mpz_t(), value_.coeffs + i);
    }
    return coefficients;
  }

 private:
  fmpz_poly_struct value_{};
};

Polynomial residues_of(std::span<const Integer> values, std::uint64_t modulus) {
  Polynomial residues;
  residues.reserve(values.size());
  for (const Integer& value : values) residues.push_back(residue(value, modulus));
  return residues;
}

Polynomial least_polynomial(std::span<const Integer> terms, std::uint64_t prime) {
  const Polynomial points = residues_of(terms, prime);
  nmod_berlekamp_massey_t state;
  nmod_berlekamp_massey_init(state, prime);
  nmod_berlekamp_massey_add_points(state, points.data(), std::ssize(points));
  nmod_berlekamp_massey_reduce(state);
  const nmod_poly_struct* found = nmod_berlekamp_massey_V_poly(state);
  Polynomial monic(found->coeffs, found->coeffs + found->length);
  nmod_berlekamp_massey_clear(state);
  const std::uint64_t scale = inverse_modulo(monic.back(), prime);
  for (std::uint64_t& coefficient : monic) coefficient = multiply_modulo(coefficient, scale, prime);
  return monic;
}

bool holds_on(const Coefficients& polynomial, const Coefficients& terms, Modulus modulus) {
  const Coefficients errors =
      truncated_product({polynomial.rbegin(), polynomial.rend()}, terms, terms.size());
  return std::all_of(errors.begin() + std::min(std::ssize(polynomial) - 1, std::ssize(errors)),
                     errors.end(),
                     [&](const Integer& error) { return reduced(error, modulus) == 0; });
}

// Empty if the terms are too few. A prime that gives a lower degree than another is unlucky.
Coefficients lift(Polynomial first, std::uint64_t prime, const Coefficients& terms,
                  Resources& resources) {
  std::size_t longest = 0;
  for (const Integer& term : terms)
    longest = std::max(longest, mpz_sizeinbase(term.get_mpz_t(), 2));
  const std::size_t degree = first.size() - 1;
  Coefficients lifted(first.size());
  Integer product = 1;
  // By Hadamard's bound on the Hankel determinants, more primes than this cannot help.
  const std::size_t most_bits = degree * (longest + 32) + 256;
  for (Polynomial next = std::move(first); mpz_sizeinbase(product.get_mpz_t(), 2) < most_bits;
       next = least_polynomial(std::span(terms).first(2 * degree), prime = prime_below(prime))) {
    resources.poll();
    if (next.size() != lifted.size()) continue;
    const std::uint64_t inverse = inverse_modulo(residue(product, prime), prime);
    bool is_settled = true;
    for (std::size_t i = 0; i < lifted.size(); ++i) {
      const std::uint64_t step = multiply_modulo(
          subtract_modulo(next[i], residue(lifted[i], prime), prime), inverse, prime);
      is_settled = is_settled && step == 0;
      lifted[i] += product * (step > prime / 2 ? -to_integer(prime - step) : to_integer(step));
    }
    product *= to_integer(prime);
    if (is_settled) return holds_on(lifted, terms, {}) ? lifted : Coefficients();
  }
  return {};
}

Integer weighted_sum(const Coefficients& weights, const Coefficients& terms) {
  Integer sum;
  for (std::size_t i = 0; i < weights.size(); ++i) sum += weights[i] * terms[i];
  return sum;
}

// x^exponent modulo the polynomial.
Coefficients exact_power(const Coefficients& polynomial, std::uint64_t exponent,
                         Resources& resources) {
  IntegerPolynomial divisor(polynomial);
  IntegerPolynomial power({1});
  const auto degree = static_cast<double>(polynomial.size());
  for (int bit = 63 - std::countl_zero(exponent); bit >= 0; --bit) {
    resources.poll();
    // Once the coefficients are longer than any polynomial growth makes them, each round doubles
    // them.
    const auto bits = static_cast<double>(std::abs(fmpz_poly_max_bits(power.get())));
    const bool doubles_to_the_end = bits > 256 * degree;
    const double bits_to_come = std::ldexp(bits, doubles_to_the_end ? bit + 1 : 1);
    if (doubles_to_the_end) require_printable(bits_to_come / 2);
    resources.require_affordable({.method = "strip", .bytes = 3 * degree * bits_to_come}, "--mod");
    fmpz_poly_sqr(power.get(), power.get());
    fmpz_poly_shift_left(power.get(), power.get(), static_cast<slong>(exponent >> bit & 1));
    fmpz_poly_rem(power.get(), power.get(), divisor.get());
  }
  return power.first(polynomial.size() - 1);
}

Coefficients modular_power(const Coefficients& polynomial, const Integer& exponent,
                           std::uint64_t modulus, Resources& resources) {
  const PolynomialRing ring(resources, modulus, residues_of(polynomial, modulus));
  const Polynomial x = ring.variable();
  Polynomial power = ring.constant(1);
  for (std::size_t bit = mpz_sizeinbase(exponent.get_mpz_t(), 2); bit-- > 0;) {
    power = ring.multiply(power, power);
    if (mpz_tstbit(exponent.get_mpz_t(), bit) != 0) power = ring.multiply(power, x);
  }
  Coefficients coefficients;
  std::ranges::transform(power, std::back_inserter(coefficients), to_integer);
  return coefficients;
}

}  // namespace

Coefficients truncated_product(const Coefficients& a, const Coefficients& b, std::size_t count) {
  IntegerPolynomial product;
  fmpz_poly_mullow(product.get(), IntegerPolynomial(a).get(), IntegerPolynomial(b).get(),
                   static_cast<slong>(count));
  return product.first(count);
}

MinimalRecurrence minimal_recurrence(const TermSource& source, Modulus prime,
                                     Resources& resources) {
  Coefficients terms;
  Booking booking(resources);
  std::uint64_t bytes = 0;
  const auto extend_to = [&](std::uint64_t count) {
    while (terms.size() < count) {
      terms.push_back(source.next());
      constexpr std::uint64_t copies_in_products = 8;
      booking.raise_to(bytes += copies_in_products * 8 * (2 + mpz_size(terms.back().get_mpz_t())));
    }
  };
  constexpr std::size_t spare_terms = 32;
  const std::uint64_t enough = 2 * source.degree_bound + spare_terms;
  for (std::uint64_t trial_prime = std::uint64_t{1} << 62;;) {
    extend_to(std::min<std::uint64_t>(terms.size() * 9 / 8 + 2 * spare_terms, enough));
    trial_prime = prime ? *prime : prime_below(trial_prime);
    Polynomial guess = least_polynomial(terms, trial_prime);
    const std::size_t degree = guess.size() - 1;
    if (2 * degree + spare_terms > terms.size()) {
      if (terms.size() >= enough) fault("the terms have no recurrence within the proved order");
      continue;
    }
    Coefficients polynomial;
    if (prime) {
      std::ranges::transform(guess, std::back_inserter(polynomial), to_integer);
    } else {
      polynomial = lift(std::move(guess), trial_prime, terms, resources);
    }
    if (!polynomial.empty()) {
      std::uint64_t proof_length = source.degree_bound;
      if (source.holds_from && proof_length + degree > 2 * terms.size()) {
        proof_length = source.holds_from(polynomial).value_or(proof_length);
      }
      extend_to(proof_length + degree);
      if (holds_on(polynomial, terms, prime)) {
        terms.resize(degree);
        return {std::move(polynomial), std::move(terms)};
      }
    }
    if (prime && terms.size() >= enough) fault("the least recurrence does not hold");
  }
}

Integer term_at(const MinimalRecurrence& recurrence, std::uint64_t index, Modulus modulus,
                Resources& resources) {
  if (modulus) return far_term_at(recurrence, to_integer(index), *modulus, resources);
  const auto& [polynomial, terms] = recurrence;
  return terms.empty() ? 0 : weighted_sum(exact_power(polynomial, index, resources), terms);
}

Integer far_term_at(const MinimalRecurrence& recurrence, const Integer& index,
                    std::uint64_t modulus, Resources& resources) {
  const auto& [polynomial, terms] = recurrence;
  if (terms.empty() || modulus == 1) return 0;
  return reduced(weighted_sum(modular_power(polynomial, index, modulus, resources), terms),
                 modulus);
}

}  // namespace tilecount
