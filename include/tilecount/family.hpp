#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tilecount/count.hpp"

namespace tilecount {

/// slope * N + offset.
struct Linear {
  std::int64_t slope = 0;
  std::int64_t offset = 0;

  friend bool operator==(const Linear&, const Linear&) = default;
};

/// A tiling problem for each N from 0 up.
struct Family {
  /// The limits on one tile's copies.
  struct Limit {
    std::size_t tile = 0;  ///< An index into `base.tiles`.
    Linear least;
    std::optional<Linear> most = {};
  };

  /// The tiles, moves, wrap and symmetry, and the board too unless `sides` gives it.
  TilingProblem base;
  /// Rows, columns and perhaps layers; or one entry, the order of an Aztec diamond; or none.
  std::vector<Linear> sides = {};
  /// Cells to remove, counted from 1, or from -1 at the far end. A member that is still too small
  /// to hold one goes without.
  std::vector<std::array<Linear, 3>> blocks = {};
  std::vector<Limit> limits = {};
  /// How many copies of the flat board are stacked, once its cells are blocked.
  std::optional<Linear> layers = {};

  /// Throws where a side or a limit would be negative.
  [[nodiscard]] TilingProblem member(std::uint64_t n) const;
};

/// From `first` to `last`, both included.
struct Range {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

/// Calls `on_term(n, count)` for each n in turn, as soon as the count is known. A strip's terms
/// come from one sweep. The time limit is for all of them together.
void sequence(const Family& family, Range range,
              const std::function<void(std::uint64_t, const Count&)>& on_term,
              const Options& options = {});

/// The same, broken down as by `count_by`.
void sequence_by(const Family& family, std::string_view tile, Range range,
                 const std::function<void(std::uint64_t, const CountsByCopies&)>& on_term,
                 const Options& options = {});

/// The plan for the whole range.
Plan explain(const Family& family, Range range, const Options& options = {});

/// a(n) = signature[0] a(n-1) + signature[1] a(n-2) + ... for all n >= from. It is minimal, and
/// proved. With a modulus, which must be prime, all numbers are residues.
struct Recurrence : Provenance {
  std::vector<Integer> signature = {};  ///< Its length is the order.
  std::uint64_t from = 0;
  std::vector<Integer> terms = {};  ///< a(0) to a(from - 1).
  /// The generating function in lowest terms, by rising powers. The denominator starts with 1.
  std::vector<Integer> numerator = {};
  std::vector<Integer> denominator = {};
  std::optional<std::uint64_t> modulus = {};

  /// In x, as PARI/GP reads it.
  [[nodiscard]] std::string generating_function() const;
};

/// Throws bad input unless just one side grows, and no block or limit depends on N.
Recurrence recurrence(const Family& family, const Options& options = {});
Plan explain_recurrence(const Family& family, const Options& options = {});

}  // namespace tilecount
