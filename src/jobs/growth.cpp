// A strip's growth rate is the logarithm of its transfer matrix's spectral radius, for each cell.
// Its bounds are refined until both round to the same digits. They come to do so, as the logarithm
// of an algebraic number other than 1 lies on no boundary of rounding.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "arith/reals.hpp"
#include "jobs/strips.hpp"
#include "methods/strip/terms.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr std::uint64_t most_decimals = 10'000;
constexpr std::size_t decimals_to_spare = 3;

class GrowthBounds {
 public:
  GrowthBounds(StripTerms& terms, const Weighing& weighing, Integer cells)
      : parts_(terms.subsequences()), weighing_(weighing), cells_(std::move(cells)) {
    std::erase_if(parts_, [](const auto& part) { return part.radius->upper() == 0; });
  }

  [[nodiscard]] bool ends_in_zeros() const { return parts_.empty() || weighing_.base() == 0; }

  /// For each unit of N.
  [[nodiscard]] Fraction bound(Rounding side, std::size_t bits) const {
    std::vector<Fraction> all;
    all.reserve(parts_.size());
    for (const auto& part : parts_) all.push_back(bound_of(part, side, bits));
    return std::ranges::max(all) +
           logarithm(weighing_.base(), bits, side) * cells_ / to_integer(weighing_.unit());
  }

  void refine(std::uint64_t times) {
    for (const auto& part : parts_) {
      for (std::uint64_t i = 0; i < times; ++i) part.radius->refine();
    }
  }

 private:
  static Fraction bound_of(const StripTerms::Subsequence& part, Rounding side, std::size_t bits) {
    const Fraction& radius = side == Rounding::up ? part.radius->upper() : part.radius->lower();
    return logarithm(std::max(radius, Fraction(1)), bits, side) / to_integer(part.period);
  }

  std::vector<StripTerms::Subsequence> parts_;
  const Weighing& weighing_;
  Integer cells_;
};

}  // namespace

Growth growth(const Family& family, std::uint64_t digits, const Options& options) {
  if (digits > most_decimals) past_limit("--digits may be at most {}", most_decimals);
  if (options.modulus || options.check)
    bad_input("a growth rate is a proved real number, so it takes no --mod or --check");
  require_no_negative_weight(family.base, "growth");
  Context context(options);
  // An orbit has boundedly many tilings, so they grow alike.
  Family plain = family;
  plain.base.up_to_symmetry =
      family.base.up_to_symmetry && family.base.board.cell_names() != nullptr;
  const LongMember member = require_strip(plain, options, "a growth rate");
  StripTerms terms(member.task, context);
  context.require_affordable(terms.plan(terms.first()), "a narrower strip", sweep_overestimate);
  context.begin_stage("strip", 0, 0);
  const Integer cells = cells_per_term(plain, member.task.series);
  GrowthBounds bounds(terms, member.weighing, cells);
  if (bounds.ends_in_zeros())
    return {
        {"strip", "", {"all long members of this family count 0"}}, "-inf", "-inf", "-inf", "0"};

  const std::size_t shown = digits + decimals_to_spare;
  const Fraction narrow(1, power(10, shown, {}));
  for (std::uint64_t round = 0;; bounds.refine(++round / 8 + 1)) {
    const std::size_t bits = 4 * shown + 128 + round;
    const Fraction lower = bounds.bound(Rounding::down, bits);
    const Fraction upper = bounds.bound(Rounding::up, bits);
    const std::string value = in_decimals(lower / cells, digits);
    if (upper - lower > narrow || value != in_decimals(upper / cells, digits)) continue;
    // As many digits of the factor are right as its logarithm has decimals.
    const long exponent = std::lround(std::floor(lower.get_d() / std::numbers::ln10));
    const bool is_moderate = exponent >= 0 && std::cmp_less(exponent, digits);
    const Fraction shift =
        is_moderate ? 0 : Fraction(logarithm(10, bits + 64, Rounding::down) * exponent);
    const std::string factor =
        in_decimals(exponential(lower - shift, bits, Rounding::down),
                    digits - static_cast<std::size_t>(is_moderate ? exponent : 0));
    return {{"strip"},
            value,
            in_decimals(lower / cells, shown + 2, Rounding::down),
            in_decimals(upper / cells, shown + 2, Rounding::up),
            is_moderate ? factor : fmt::format("{}e{}", factor, exponent)};
  }
}

}  // namespace tilecount
