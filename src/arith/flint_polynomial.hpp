#pragma once

#include "arith/polynomial.hpp"

#include "arith/flint.hpp"

namespace tilecount {

/// Owns an nmod_poly_t.
class FlintPolynomial {
 public:
  explicit FlintPolynomial(std::uint64_t modulus, const Polynomial& coefficients = {}) {
    nmod_poly_init2(&value_, modulus, std::ssize(coefficients));
    std::ranges::copy(coefficients, value_.coeffs);
    value_.length = std::ssize(coefficients);
    _nmod_poly_normalise(&value_);
  }
  ~FlintPolynomial() { nmod_poly_clear(&value_); }
  FlintPolynomial(const FlintPolynomial&) = delete;
  FlintPolynomial& operator=(const FlintPolynomial&) = delete;

  nmod_poly_struct* get() { return &value_; }
  [[nodiscard]] Polynomial coefficients() const {
    return {value_.coeffs, value_.coeffs + value_.length};
  }

 private:
  nmod_poly_struct value_{};
};

}  // namespace tilecount
