#pragma once

#include "arith/integers.hpp"

namespace tilecount {

/// The division that ends Burnside's lemma.
struct Division {
  Modulus modulus;
  std::uint64_t divisor = 1;

  /// The modulus for the terms of the sum, so that it can be divided.
  [[nodiscard]] Modulus term_modulus() const;
  [[nodiscard]] Integer quotient(const Integer& sum) const;
};

}  // namespace tilecount
