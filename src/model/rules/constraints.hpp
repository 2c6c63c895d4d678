// Every local rule comes down to constraints of one form: some variables each score by the letter
// that they hold, and the total must be allowed. "No two neighbours are both 1" scores 1 for a 1,
// and allows 0 and 1. A sum does not depend on the order of its terms, so any sweep can take it.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "instance/lists.hpp"
#include "runtime/numbered.hpp"

namespace tilecount::rules {

/// For each letter.
using Scores = std::vector<std::uint64_t>;
/// The totals that are allowed, as the first and last of each range, in rising order.
using Allowed = std::vector<std::array<std::uint64_t, 2>>;

inline constexpr std::uint64_t unbounded = ~std::uint64_t{0};

bool allows(const Allowed& allowed, std::uint64_t total);
/// The totals must be sorted.
Allowed all_but(const std::vector<std::uint64_t>& totals);

/// Each letter scores what its image did.
Scores scores_of_images(const Scores& scores, const std::vector<std::uint32_t>& images);

struct Term {
  std::uint32_t variable;
  std::uint32_t scores;  ///< Their number in Constraints.

  friend auto operator<=>(const Term&, const Term&) = default;
};

struct Constraint {
  std::vector<Term> terms;  ///< At least one. A variable may be in several.
  std::uint32_t allowed;    ///< Its number in Constraints.

  friend auto operator<=>(const Constraint&, const Constraint&) = default;
};

struct Constraints {
  Numbered<Scores> scores;
  Numbered<Allowed> allowed;
  std::vector<Constraint> all;
  std::size_t terms = 0;

  /// Throws once there are too many terms.
  void add(Constraint constraint);
  void drop_repeats();
  /// For each position in a sweep, the constraints that end there.
  [[nodiscard]] Lists by_last_position(const std::vector<std::uint32_t>& positions) const;
};

}  // namespace tilecount::rules
