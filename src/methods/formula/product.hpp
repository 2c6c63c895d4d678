#pragma once

#include <vector>

#include "runtime/context.hpp"
#include "tilecount/board.hpp"

namespace tilecount::formula {

/// A monic polynomial whose roots are twice the cosines of equally spaced angles.
struct Chebyshev {
  /// With U(0) = 1, U(1) = t, U(d + 1) = t U(d) - U(d - 1), and T(d) = U(d) - U(d - 2).
  enum Kind { u, u_less_previous, u_plus_previous, t_plus_two, t_less_two };

  Kind kind;
  std::uint64_t degree;
};

/// The domino tilings of a whole rectangle, cylinder or torus of even area. The cost follows the
/// shorter side, and only the logarithm of the longer.
class Product {
 public:
  Product(std::uint64_t rows, std::uint64_t columns, Wrap wrap);

  /// About half the shorter side, and half the longer.
  [[nodiscard]] double degree() const { return static_cast<double>(terms_.front().roots.degree); }
  [[nodiscard]] double length() const { return static_cast<double>(terms_.front().values.degree); }
  [[nodiscard]] double terms() const { return static_cast<double>(terms_.size()); }
  /// A proved upper bound on the logarithm to base 2 of the count.
  [[nodiscard]] double bits() const { return bits_; }

  [[nodiscard]] Integer count(Context& context) const;
  /// False for a torus and an even modulus too large to double.
  [[nodiscard]] bool takes(std::uint64_t modulus) const;
  /// A `shift` of the polynomials' variable changes all the working but not the result.
  [[nodiscard]] Integer count_modulo(std::uint64_t modulus, std::uint64_t shift,
                                     Context& context) const;

  /// The product of 4 - z - w, over the roots z of the one and w of the other.
  struct Resultant {
    Chebyshev roots;
    Chebyshev values;
  };

 private:
  std::vector<Resultant> terms_;
  bool is_doubled_ = false;
  bool is_halved_ = false;
  double bits_ = 0;
};

}  // namespace tilecount::formula
