// The product formula of Kasteleyn, Temperley and Fisher, with the product along the length summed
// up by a recurrence. Let U(0) = 1, U(1) = t and U(h + 1) = t U(h) - U(h - 1). Then
//
//   count = product over j = 1 .. width / 2 of G(4 + y_j),   y_j = 2 cos(2 pi j / (width + 1)),
//
// where G is U(h) for a length of 2h + 1, and U(h) - U(h - 1) for a length of 2h. Modulo a prime
// with roots of unity of order width + 1 the y_j are residues, and the product is taken as it
// stands. For any other modulus it is a resultant, since the y_j are the roots of U(d) for a width
// of 2d + 1, and of U(d) + U(d - 1) for a width of 2d.

#include "methods/formula/rectangle.hpp"

#include <bit>
#include <cmath>
#include <numbers>

#include "arith/modular.hpp"
#include "arith/polynomial.hpp"
#include "arith/remainders.hpp"
#include "checkpoint/residues.hpp"

namespace tilecount::formula {
namespace {

// U(index) and U(index - 1), by doubling.
template <class Ring, class Element = typename Ring::Element>
std::pair<Element, Element> chebyshev(const Ring& ring, const Element& one, const Element& t,
                                      std::uint64_t index) {
  Element current = one;
  Element previous{};
  for (std::uint64_t bit = std::bit_floor(index); bit != 0; bit >>= 1) {
    Element even = ring.multiply(ring.add(current, previous), ring.subtract(current, previous));
    if ((index & bit) != 0) {
      current = ring.multiply(
          current, ring.subtract(ring.multiply(t, current), ring.add(previous, previous)));
      previous = std::move(even);
    } else {
      previous = ring.multiply(
          previous, ring.subtract(ring.add(current, current), ring.multiply(t, previous)));
      current = std::move(even);
    }
  }
  return {std::move(current), std::move(previous)};
}

template <class Ring, class Element = typename Ring::Element>
Element along_length(const Ring& ring, const Element& one, const Element& t, std::uint64_t length) {
  const auto [current, previous] = chebyshev(ring, one, t, length / 2);
  return length % 2 == 1 ? current : ring.subtract(current, previous);
}

std::uint64_t root_of_unity(std::uint64_t order, const std::vector<PrimePower>& factors,
                            std::uint64_t prime) {
  for (std::uint64_t base = 2;; ++base) {
    const std::uint64_t root = power_modulo(base, (prime - 1) / order, prime);
    const auto falls_short = [&](const PrimePower& factor) {
      return power_modulo(root, order / factor.prime, prime) == 1;
    };
    if (std::ranges::none_of(factors, falls_short)) return root;
  }
}

}  // namespace

// Each factor is at most lambda^length, where lambda - 1 / lambda = 2 cos(pi j / (width + 1)).
// Those logarithms fall with j, so their sum is also below the integral, which is Catalan's
// constant over pi for each unit of width + 1.
double Rectangle::bits() const {
  constexpr std::uint64_t widest_sum = 1000;
  constexpr double catalan = 0.91596559417722;
  const double steps = static_cast<double>(width) + 1;
  double logarithm = width <= widest_sum ? 0 : steps * catalan / std::numbers::pi;
  for (std::uint64_t j = 1; width <= widest_sum && j <= width / 2; ++j) {
    logarithm += std::asinh(std::cos(std::numbers::pi * static_cast<double>(j) / steps));
  }
  return logarithm * static_cast<double>(length) / std::numbers::ln2 * (1 + 1e-9) + 1;
}

Integer Rectangle::count(Context& context) const {
  constexpr int prime_bits = 62;
  const std::uint64_t order = width + 1;
  const std::vector<PrimePower> factors = prime_powers(order);
  const std::vector<std::uint64_t> primes = primes_and_spare(bits(), prime_bits, context, order);
  const auto residues = residues_by(primes, context, [&](std::uint64_t prime) {
    const MontgomeryRing ring(prime);
    const std::uint64_t root = root_of_unity(order, factors, prime);
    const std::uint64_t one = ring.constant(1);
    const std::uint64_t four = ring.constant(4);
    const std::uint64_t first = ring.constant(root + inverse_modulo(root, prime));
    std::uint64_t product = one;
    std::uint64_t y = first;
    std::uint64_t y_before = ring.constant(2);
    for (std::uint64_t j = 1; j <= width / 2; ++j) {
      product = ring.multiply(product, along_length(ring, one, ring.add(four, y), length));
      y_before = std::exchange(y, ring.subtract(ring.multiply(first, y), y_before));
    }
    return ring.value_of(product);
  });
  return verified_remainder(residues, primes, context);
}

Integer Rectangle::count_modulo(std::uint64_t modulus, std::uint64_t shift,
                                Context& context) const {
  if (modulus == 1 || width < 2) return to_integer(1 % modulus);
  const PolynomialRing plain(context, modulus);
  const auto [current, previous] = chebyshev(
      plain, plain.constant(1), plain.add(plain.variable(), plain.constant(shift)), width / 2);
  const Polynomial roots = width % 2 == 1 ? current : plain.add(current, previous);
  context.advance(0.1);

  const PolynomialRing ring(context, modulus, roots);
  const Polynomial values = along_length(
      ring, ring.constant(1), ring.add(ring.variable(), ring.constant(4 + shift)), length);
  context.advance(0.5);

  const std::vector<PrimePower> factors = prime_powers(modulus);
  std::vector<std::uint64_t> residues(factors.size());
  context.parallel_for(factors.size(), [&](std::size_t i, unsigned) {
    const auto reduce = [&](Polynomial polynomial) {
      for (std::uint64_t& term : polynomial) term %= factors[i].value;
      return polynomial;
    };
    residues[i] = product_over_roots(reduce(roots), reduce(values), factors[i], context);
  });
  return chinese_remainder(residues, values_of(factors), context);
}

}  // namespace tilecount::formula
