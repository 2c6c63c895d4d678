// The resultant of two polynomials modulo a prime power, which is how a rectangle's domino count is
// found. Over a field it is Euclid's algorithm, and FLINT has it. Modulo a higher power a leading
// coefficient may have no inverse, so the polynomial is first split by Hensel lifting.

#include "arith/polynomial.hpp"

#include <algorithm>
#include <numeric>

#include "arith/modular.hpp"

#include "arith/flint_polynomial.hpp"

namespace tilecount {
namespace {

Polynomial without_top_zeros(Polynomial a) {
  while (!a.empty() && a.back() == 0) a.pop_back();
  return a;
}

Polynomial reversed(const Polynomial& a) { return without_top_zeros({a.rbegin(), a.rend()}); }

struct QuotientAndRest {
  Polynomial quotient;
  Polynomial remainder;
};

// The divisor's leading coefficient must be a unit.
QuotientAndRest divide(const Polynomial& a, const Polynomial& divisor, std::uint64_t modulus) {
  FlintPolynomial quotient(modulus);
  FlintPolynomial remainder(modulus);
  nmod_poly_divrem(quotient.get(), remainder.get(), FlintPolynomial(modulus, a).get(),
                   FlintPolynomial(modulus, divisor).get());
  return {quotient.coefficients(), remainder.coefficients()};
}

/// Euclid's algorithm for N(f, g), the product of g over the roots of f, modulo a prime power.
/// Where g's leading coefficient is no unit, Hensel lifting splits g into a factor whose leading
/// coefficient is one, and a factor that is 1 modulo the prime, which has one once reversed.
class PrimePowerNorm {
 public:
  PrimePowerNorm(const PrimePower& modulus, Monitor& monitor)
      : prime_(modulus.prime), modulus_(modulus.value), monitor_(monitor) {}

  std::uint64_t of(Polynomial roots, Polynomial values) {
    pending_.emplace_back(std::move(roots), std::move(values));
    while (!pending_.empty() && product_ != 0) {
      monitor_.poll();
      const auto [f, g] = std::move(pending_.back());
      pending_.pop_back();
      if (f.size() > 1) reduce(f, divide(g, f, modulus_).remainder);
    }
    return product_;
  }

 private:
  void multiply_by(std::uint64_t base, std::uint64_t exponent) {
    product_ = multiply_modulo(product_, power_modulo(base, exponent, modulus_), modulus_);
  }

  void reduce(const Polynomial& f, Polynomial g) {
    const std::size_t degree = f.size() - 1;
    std::uint64_t content = modulus_;
    for (std::size_t i = 0; i < g.size() && content != 1; ++i) content = std::gcd(content, g[i]);
    multiply_by(content, degree);
    if (product_ == 0) return;
    if (content != 1) {
      for (std::uint64_t& coefficient : g) coefficient /= content;
    }
    const std::uint64_t inverse_lead = inverse_modulo(f.back(), modulus_);

    Polynomial regular = g;
    while (regular.back() % prime_ == 0) regular.pop_back();
    if (regular.size() < g.size()) {
      // The quotient is 1 modulo the prime, so each round gains a factor of it in the remainder.
      const PolynomialRing ring(monitor_, modulus_);
      QuotientAndRest division = divide(g, regular, modulus_);
      while (!division.remainder.empty()) {
        regular = ring.add(std::move(regular), division.remainder);
        division = divide(g, regular, modulus_);
      }
      multiply_by(division.quotient.front(), degree);
      multiply_by(inverse_lead, division.quotient.size() - 1);
      pending_.emplace_back(reversed(division.quotient), reversed(f));
    }
    multiply_by(modulus_ - 1, degree * (regular.size() - 1) % 2);
    multiply_by(regular.back(), degree);
    multiply_by(inverse_lead, regular.size() - 1);
    pending_.emplace_back(std::move(regular), f);
  }

  std::uint64_t prime_;
  std::uint64_t modulus_;
  Monitor& monitor_;
  std::uint64_t product_ = 1;
  std::vector<std::pair<Polynomial, Polynomial>> pending_;
};

}  // namespace

PolynomialRing::PolynomialRing(Monitor& monitor, std::uint64_t modulus, Polynomial divisor)
    : monitor_(monitor), modulus_(modulus), divisor_(std::move(divisor)) {
  if (divisor_.empty()) return;
  FlintPolynomial reciprocal(modulus);
  nmod_poly_inv_series(reciprocal.get(), FlintPolynomial(modulus, reversed(divisor_)).get(),
                       std::ssize(divisor_));
  reciprocal_ = reciprocal.coefficients();
}

Polynomial PolynomialRing::reduced(Polynomial a) const {
  return divisor_.empty() ? without_top_zeros(std::move(a))
                          : divide(a, divisor_, modulus_).remainder;
}

Polynomial PolynomialRing::add(Polynomial a, const Polynomial& b) const {
  a.resize(std::max(a.size(), b.size()));
  for (std::size_t i = 0; i < b.size(); ++i) a[i] = add_modulo(a[i], b[i], modulus_);
  return without_top_zeros(std::move(a));
}

Polynomial PolynomialRing::subtract(Polynomial a, const Polynomial& b) const {
  a.resize(std::max(a.size(), b.size()));
  for (std::size_t i = 0; i < b.size(); ++i) a[i] = subtract_modulo(a[i], b[i], modulus_);
  return without_top_zeros(std::move(a));
}

Polynomial PolynomialRing::multiply(const Polynomial& a, const Polynomial& b) const {
  monitor_.poll();
  FlintPolynomial product(modulus_);
  FlintPolynomial left(modulus_, a);
  FlintPolynomial right(modulus_, b);
  if (divisor_.empty()) {
    nmod_poly_mul(product.get(), left.get(), right.get());
  } else {
    nmod_poly_mulmod_preinv(product.get(), left.get(), right.get(),
                            FlintPolynomial(modulus_, divisor_).get(),
                            FlintPolynomial(modulus_, reciprocal_).get());
  }
  return product.coefficients();
}

Polynomial interpolated(const std::vector<std::uint64_t>& nodes,
                        const std::vector<std::uint64_t>& values, std::uint64_t prime) {
  FlintPolynomial found(prime);
  nmod_poly_interpolate_nmod_vec(found.get(), nodes.data(), values.data(), std::ssize(nodes));
  return found.coefficients();
}

std::uint64_t product_over_roots(Polynomial roots, Polynomial values, const PrimePower& modulus,
                                 Monitor& monitor) {
  if (modulus.prime != modulus.value || roots.size() == 1) {
    return PrimePowerNorm(modulus, monitor).of(std::move(roots), std::move(values));
  }
  return nmod_poly_resultant(FlintPolynomial(modulus.value, roots).get(),
                             FlintPolynomial(modulus.value, values).get());
}

}  // namespace tilecount
