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

  /// The tiles, moves, grid, wrap and symmetry, and the board too unless `sides` gives it.
  TilingProblem base;
  /// Rows, columns and perhaps layers; or one entry, the order of an Aztec diamond; or none.
  std::vector<Linear> sides = {};
  /// Cells to remove, counted from 1, or from -1 at the far end. A member that is still too small
  /// to hold one goes without.
  std::vector<std::array<Linear, 3>> blocks = {};
  std::vector<Limit> limits = {};
  /// How many copies of the flat board are stacked, once its cells are blocked.
  std::optional<Linear> layers = {};
  /// What `sides` are the sides of, if it is neither a box nor an Aztec diamond.
  std::optional<Figure> figure = {};
  /// More ends for the path of `base.lines`, counted as the blocks are. A member that is still too
  /// small to hold one is given no cells, and so has no path.
  std::vector<std::array<Linear, 3>> ends = {};

  /// Throws where a side or a limit would be negative. Goes without the placements' weights that
  /// it is too small for.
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

/// A tiling problem for each N and K. The two families are alike but for their slopes.
struct TableFamily {
  Family in_n;  ///< At K = 0.
  Family in_k;  ///< At N = 0.

  /// In each, the other variable is the one that grows.
  [[nodiscard]] Family row(std::uint64_t n) const;
  [[nodiscard]] Family column(std::uint64_t k) const;
};

enum class TableOrder {
  rows,
  antidiagonals,  ///< Only the complete ones, each with N rising.
};

/// Calls `on_term(n, k, count)`, with both in the range. The terms of one width share a sweep.
void sequence_table(const TableFamily& table, Range range, TableOrder order,
                    const std::function<void(std::uint64_t, std::uint64_t, const Count&)>& on_term,
                    const Options& options = {});
void sequence_table_by(
    const TableFamily& table, std::string_view tile, Range range,
    const std::function<void(std::uint64_t, std::uint64_t, const CountsByCopies&)>& on_term,
    const Options& options = {});

/// The plan for the whole range.
Plan explain(const Family& family, Range range, const Options& options = {});
Plan explain_by(const Family& family, std::string_view tile, Range range,
                const Options& options = {});

/// a(n) = signature[0] a(n-1) + signature[1] a(n-2) + ... for all n >= from. It is minimal, and
/// proved. With a modulus, which must be prime, all numbers are residues.
struct Recurrence : Provenance {
  std::vector<Integer> signature = {};  ///< Its length is the order.
  std::uint64_t from = 0;
  std::vector<Integer> terms = {};  ///< a(first) to a(from - 1).
  /// The generating function in lowest terms, by rising powers. The denominator starts with 1.
  std::vector<Integer> numerator = {};
  std::vector<Integer> denominator = {};
  std::optional<std::uint64_t> modulus = {};
  std::uint64_t first = 0;  ///< The N from which the generating function sums.

  struct Fractions {
    std::vector<Fraction> signature;
    std::vector<Fraction> terms;
    std::vector<Fraction> numerator;
    std::vector<Fraction> denominator;
  };
  /// Where weights make some of the numbers fractions, these take the place of the lists above.
  std::optional<Fractions> fractions = {};

  /// The lists, whichever kind they are.
  [[nodiscard]] Fractions as_fractions() const;
  /// In x, as PARI/GP reads it.
  [[nodiscard]] std::string generating_function() const;
};

/// Throws bad input unless just one side grows, and no block or limit depends on N.
Recurrence recurrence(const Family& family, const Options& options = {});
/// The same for the terms from N = `first` on.
Recurrence recurrence_from(const Family& family, std::uint64_t first, const Options& options = {});
Plan explain_recurrence(const Family& family, const Options& options = {});

/// One term of such a family, for an N of up to 100,000 digits. There must be a modulus.
Count count_member(const Family& family, const Integer& n, const Options& options);

/// lim sup of ln a(N) / cells(N), in decimal digits. All are "-inf", and the factor 0, if the terms
/// end in zeros.
struct Growth : Provenance {
  std::string value = {};  ///< Correctly rounded.
  std::string lower = {};  ///< Proved bounds, with some more digits.
  std::string upper = {};
  std::string factor = {};  ///< By which the terms grow for each unit of N.
};

/// For a family that `recurrence` takes, with no negative weight. At most 10,000 digits.
Growth growth(const Family& family, std::uint64_t digits = 10, const Options& options = {});

}  // namespace tilecount
