// The product formulas of Kasteleyn, Temperley and Fisher. On a whole rectangle, cylinder or torus,
// waves diagonalise Kasteleyn's matrix. Its Pfaffian is then the product of 4 - z - w, where z and
// w run over the roots of a Chebyshev polynomial for each side; a torus has three such terms.
//
// The product over w is that polynomial's value at 4 - z, which doubling gives for any length.
// Modulo a prime with the right roots of unity the z are residues, and their product is taken as it
// stands. For any other modulus it is a resultant.

#include "methods/formula/product.hpp"

#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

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
Element value_of(Chebyshev polynomial, const Ring& ring, const Element& one, const Element& t) {
  const auto [current, previous] = chebyshev(ring, one, t, polynomial.degree);
  if (polynomial.kind == Chebyshev::u) return current;
  if (polynomial.kind == Chebyshev::u_less_previous) return ring.subtract(current, previous);
  if (polynomial.kind == Chebyshev::u_plus_previous) return ring.add(current, previous);
  const Element half = polynomial.kind == Chebyshev::t_plus_two ? ring.add(current, one)
                                                                : ring.subtract(current, one);
  return ring.subtract(ring.add(half, half), ring.multiply(t, previous));
}

/// Root k, from 1 up, is 2 cos(2 pi j / order), where j is k or else the k-th odd number.
struct Angles {
  explicit Angles(Chebyshev polynomial)
      : are_odd(polynomial.kind == Chebyshev::u_less_previous ||
                polynomial.kind == Chebyshev::t_plus_two),
        order(polynomial.kind == Chebyshev::u            ? 2 * polynomial.degree + 2
              : polynomial.kind >= Chebyshev::t_plus_two ? polynomial.degree
                                                         : 2 * polynomial.degree + 1) {
    if (are_odd) order *= 2;
  }

  bool are_odd;
  std::uint64_t order;
};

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

std::uint64_t product_modulo_prime(const Product::Resultant& term,
                                   const std::vector<PrimePower>& factors_of_order,
                                   std::uint64_t prime) {
  const MontgomeryRing ring(prime);
  const Angles angles(term.roots);
  const std::uint64_t root = root_of_unity(angles.order, factors_of_order, prime);
  const std::uint64_t one = ring.constant(1);
  const std::uint64_t two = ring.constant(2);
  std::uint64_t z = ring.constant(root + inverse_modulo(root, prime));
  std::uint64_t z_before = angles.are_odd ? z : two;
  const std::uint64_t step = angles.are_odd ? ring.subtract(ring.multiply(z, z), two) : z;
  std::uint64_t product = one;
  for (std::uint64_t k = 1; k <= term.roots.degree; ++k) {
    product = ring.multiply(product,
                            value_of(term.values, ring, one, ring.subtract(ring.add(two, two), z)));
    z_before = std::exchange(z, ring.subtract(ring.multiply(step, z), z_before));
  }
  return ring.value_of(product);
}

Integer resultant_modulo(const Product::Resultant& term, std::uint64_t modulus, std::uint64_t shift,
                         double share, Context& context) {
  if (modulus == 1 || term.roots.degree == 0) return 1;
  const PolynomialRing plain(context, modulus);
  const Polynomial roots = value_of(term.roots, plain, plain.constant(1),
                                    plain.subtract(plain.variable(), plain.constant(shift)));
  context.advance(0.1 * share);

  const PolynomialRing ring(context, modulus, roots);
  const Polynomial values = value_of(term.values, ring, ring.constant(1),
                                     ring.subtract(ring.constant(4 + shift), ring.variable()));
  context.advance(0.5 * share);

  const std::vector<PrimePower> factors = prime_powers(modulus);
  std::vector<std::uint64_t> residues(factors.size());
  context.parallel_for(factors.size(), [&](std::size_t i, unsigned) {
    const auto reduce = [&](Polynomial polynomial) {
      for (std::uint64_t& coefficient : polynomial) coefficient %= factors[i].value;
      return polynomial;
    };
    residues[i] = product_over_roots(reduce(roots), reduce(values), factors[i], context);
  });
  context.advance(0.4 * share);
  return chinese_remainder(residues, values_of(factors), context);
}

constexpr std::uint64_t widest_sum = 1000;
constexpr double catalan = 0.91596559417722;

// Each factor is at most lambda^length, where lambda - 1 / lambda = 2 cos(pi j / (width + 1)).
// Those logarithms fall with j, so their sum is also below the integral, which is Catalan's
// constant over pi for each unit of width + 1.
double bits_of_rectangle(std::uint64_t width, std::uint64_t length) {
  const double steps = static_cast<double>(width) + 1;
  double logarithm = width <= widest_sum ? 0 : steps * catalan / std::numbers::pi;
  for (std::uint64_t j = 1; width <= widest_sum && j <= width / 2; ++j) {
    logarithm += std::asinh(std::cos(std::numbers::pi * static_cast<double>(j) / steps));
  }
  return logarithm * static_cast<double>(length) / std::numbers::ln2 * (1 + 1e-9) + 1;
}

// Each factor is at most (2d + 4) lambda^d, where d is the degree and lambda + 1 / lambda = 4 - z.
// The logarithms of the lambdas rise once and fall once, so their sum is within twice the largest,
// which is below 2, of the integral.
double bits_of_resultant(const Product::Resultant& term) {
  const auto roots = static_cast<double>(term.roots.degree);
  const auto degree = static_cast<double>(term.values.degree);
  const Angles angles(term.roots);
  const bool is_wide = term.roots.degree > widest_sum;
  double logarithm = is_wide ? (roots + 1) * 4 * catalan / std::numbers::pi + 4 : 0;
  for (std::uint64_t k = 1; !is_wide && k <= term.roots.degree; ++k) {
    const auto j = static_cast<double>(angles.are_odd ? 2 * k - 1 : k);
    logarithm += 2 * std::asinh(std::sin(std::numbers::pi * j / static_cast<double>(angles.order)));
  }
  return logarithm * degree / std::numbers::ln2 * (1 + 1e-9) + roots * std::log2(2 * degree + 4) +
         1;
}

}  // namespace

Product::Product(std::uint64_t rows, std::uint64_t columns, Wrap wrap) {
  using enum Chebyshev::Kind;
  const auto between_walls = [](std::uint64_t side) {
    return Chebyshev{side % 2 == 0 ? u_less_previous : u, side / 2};
  };
  const auto around = [](std::uint64_t side) {
    return Chebyshev{side % 2 == 0 ? t_plus_two : u_plus_previous, side / 2};
  };
  const auto [width, length] = std::minmax(rows, columns);
  if (wrap == Wrap::none) terms_ = {{between_walls(width), between_walls(length)}};
  if (wrap == Wrap::cylinder) terms_ = {{between_walls(rows), around(columns)}};
  if (wrap == Wrap::torus) terms_ = {{around(rows), around(columns)}};
  is_halved_ = wrap == Wrap::torus && rows % 2 == 0 && columns % 2 == 0;
  is_doubled_ = wrap == Wrap::torus ? !is_halved_ : wrap == Wrap::cylinder && rows % 2 == 1;
  if (is_halved_) {
    terms_.push_back({{t_less_two, rows / 2}, around(columns)});
    terms_.push_back({around(rows), {t_less_two, columns / 2}});
  }
  for (Resultant& term : terms_) {
    if (term.roots.degree > term.values.degree) std::swap(term.roots, term.values);
    bits_ = std::max(
        bits_, wrap == Wrap::none ? bits_of_rectangle(width, length) : bits_of_resultant(term) + 1);
  }
}

Integer Product::count(Context& context) const {
  constexpr int prime_bits = 62;
  std::uint64_t period = 1;
  std::vector<std::vector<PrimePower>> factors;
  for (const Resultant& term : terms_) {
    period = std::lcm(period, Angles(term.roots).order);
    factors.push_back(prime_powers(Angles(term.roots).order));
  }
  const std::vector<std::uint64_t> primes = primes_and_spare(bits_, prime_bits, context, period);
  const auto residues = residues_by(primes, context, [&](std::uint64_t prime) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < terms_.size(); ++i)
      sum = add_modulo(sum, product_modulo_prime(terms_[i], factors[i], prime), prime);
    return multiply_modulo(sum, is_doubled_ ? 2 : is_halved_ ? prime / 2 + 1 : 1, prime);
  });
  return verified_remainder(residues, primes, context);
}

bool Product::takes(std::uint64_t modulus) const {
  return !is_halved_ || modulus % 2 == 1 || modulus <= std::uint64_t{1} << 62;
}

Integer Product::count_modulo(std::uint64_t modulus, std::uint64_t shift, Context& context) const {
  const std::uint64_t working = is_halved_ && modulus % 2 == 0 ? 2 * modulus : modulus;
  Integer sum;
  for (const Resultant& term : terms_)
    sum += resultant_modulo(term, working, shift, 1 / terms(), context);
  if (is_halved_) sum = (sum % 2 == 0 ? sum : Integer(sum + to_integer(modulus))) / 2;
  return reduced(sum * (is_doubled_ ? 2 : 1), modulus);
}

}  // namespace tilecount::formula
