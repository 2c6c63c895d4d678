#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tilecount/colour_nonogram.hpp"
#include "tilecount/filling.hpp"
#include "tilecount/integer.hpp"
#include "tilecount/options.hpp"
#include "tilecount/tiling.hpp"

namespace tilecount {

/// How an answer was reached.
struct Provenance {
  std::string method = {};              ///< "none" where the answer needed no counting.
  std::string checked_by = {};          ///< The second way, under `Options::check`.
  std::vector<std::string> notes = {};  ///< Sentences for the user, such as why the count is 0.
};

struct Count : Provenance {
  Integer value = {};
  /// Where weights are fractions, the sum is `value` over this, in lowest terms.
  Integer denominator = 1;
  /// Under `most` or `fewest`: that number, or 0 if there is no tiling.
  std::optional<Integer> best = {};
};

struct CountsByCopies : Provenance {
  std::vector<Integer> values = {};  ///< The k-th counts the tilings with k copies of the tile.
  Integer denominator = 1;           ///< Of all the values.
  /// With several names: the copies of each, for each value. These rise, and no value is 0.
  std::vector<std::vector<std::uint64_t>> copies = {};
};

/// What `count` would do. Time and memory are estimates.
struct Plan {
  std::string method = {};
  std::string why = {};
  std::string order = {};   ///< The direction of the sweep, if there is one.
  std::uint64_t width = 0;  ///< The most cells or unknowns on the frontier.
  double seconds = 0;
  double bytes = 0;
};

/// The number of tilings. A board with no cells has one, unless some tile must be used.
/// Throws Error; a job that is plainly too large is refused before its memory is taken.
Count count(const TilingProblem& problem, const Options& options = {});

/// The number of tilings for each number of copies of the tile with this name, from 0 to the most
/// that its area and limits allow. For "tiles" and "gap" they end at the most that occur. Commas
/// separate several names.
CountsByCopies count_by(const TilingProblem& problem, std::string_view tile,
                        const Options& options = {});

/// The number of fillings. Leading clues take time (rows + columns) log columns, with no grid in
/// memory. Where a limit ends the count of a nonogram, its message gives a proved lower bound.
Count count(const FillingProblem& problem, const Options& options = {});
Count count(const ColourNonogram& problem, const Options& options = {});

/// The plan that `count` would follow. Unlike `count`, it describes a job that is too large.
Plan explain(const TilingProblem& problem, const Options& options = {});
Plan explain_by(const TilingProblem& problem, std::string_view tile, const Options& options = {});
Plan explain(const FillingProblem& problem, const Options& options = {});
Plan explain(const ColourNonogram& problem, const Options& options = {});

}  // namespace tilecount
