#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "arith/integers.hpp"
#include "runtime/resources.hpp"

namespace tilecount {

/// Integers or residues, the constant term first.
using Coefficients = std::vector<Integer>;

/// A sequence that is known to have a linear recurrence.
struct TermSource {
  /// Of the degree of a monic polynomial q with q[0] a(n) + q[1] a(n+1) + ... = 0 for all n >= 0.
  std::uint64_t degree_bound = 0;
  /// The terms in turn, from a(0).
  std::function<Integer()> next;
  /// If given, true only for a q that holds for all n from some point on, and returns that point.
  std::function<std::optional<std::uint64_t>(const Coefficients& q)> holds_from = {};
};

struct MinimalRecurrence {
  Coefficients polynomial;  ///< The least such q.
  Coefficients terms;       ///< As many as its degree.
};

/// Over the integers, or modulo a prime. The result is proved, not just fitted.
MinimalRecurrence minimal_recurrence(const TermSource& source, Modulus prime, Resources& resources);

/// a(index), modulo any number or exactly. Throws if that would be too long to print.
Integer term_at(const MinimalRecurrence& recurrence, std::uint64_t index, Modulus modulus,
                Resources& resources);

/// The same for an index of any size.
Integer far_term_at(const MinimalRecurrence& recurrence, const Integer& index,
                    std::uint64_t modulus, Resources& resources);

/// The first `count` coefficients of a product.
Coefficients truncated_product(const Coefficients& a, const Coefficients& b, std::size_t count);

}  // namespace tilecount
