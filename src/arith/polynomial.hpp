#pragma once

#include <cstdint>
#include <vector>

#include "arith/primes.hpp"
#include "runtime/monitor.hpp"

namespace tilecount {

/// Residues, the constant term first, with no zeros at the high end.
using Polynomial = std::vector<std::uint64_t>;

/// Polynomials modulo any number from 2 to 2^63 and, if one is given, modulo a monic polynomial.
class PolynomialRing {
 public:
  using Element = Polynomial;

  /// The divisor, if given, must not be constant.
  PolynomialRing(Monitor& monitor, std::uint64_t modulus, Polynomial divisor = {});

  [[nodiscard]] Polynomial constant(std::uint64_t value) const {
    return reduced({value % modulus_});
  }
  [[nodiscard]] Polynomial variable() const { return reduced({0, 1}); }
  [[nodiscard]] Polynomial add(Polynomial a, const Polynomial& b) const;
  [[nodiscard]] Polynomial subtract(Polynomial a, const Polynomial& b) const;
  [[nodiscard]] Polynomial multiply(const Polynomial& a, const Polynomial& b) const;

 private:
  [[nodiscard]] Polynomial reduced(Polynomial a) const;

  Monitor& monitor_;
  std::uint64_t modulus_;
  Polynomial divisor_;
  Polynomial reciprocal_;  // of the reversed divisor, as a series
};

/// The one of least degree that has these values at these distinct nodes, modulo a prime.
Polynomial interpolated(const std::vector<std::uint64_t>& nodes,
                        const std::vector<std::uint64_t>& values, std::uint64_t prime);

/// The product of `values` over the roots of the monic `roots`: their resultant.
std::uint64_t product_over_roots(Polynomial roots, Polynomial values, const PrimePower& modulus,
                                 Monitor& monitor);

}  // namespace tilecount
