#pragma once

#include <cstdint>

#include "runtime/context.hpp"
#include "tilecount/integer.hpp"

namespace tilecount::formula {

/// A rectangle of even area. The cost follows `width`, and only the logarithm of `length`.
struct Rectangle {
  std::uint64_t width;
  std::uint64_t length;

  /// A proved upper bound on the logarithm to base 2 of the count.
  [[nodiscard]] double bits() const;
  [[nodiscard]] Integer count(Context& context) const;
  /// A `shift` of the polynomials' variable changes all the working but not the result.
  [[nodiscard]] Integer count_modulo(std::uint64_t modulus, std::uint64_t shift,
                                     Context& context) const;
};

}  // namespace tilecount::formula
