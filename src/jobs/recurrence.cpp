// The recurrence of a strip's counts, and the far terms that it leads to. Where weights are
// fractions, it is found for the whole numbers a(N) * divisor * scale^N, and then scaled back.

#include <algorithm>

#include "arith/modular.hpp"
#include "arith/primes.hpp"
#include "jobs/count.hpp"
#include "jobs/members.hpp"
#include "jobs/strips.hpp"
#include "methods/strip/terms.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

class StripRecurrence {
 public:
  /// Modulo a prime, or exact.
  StripRecurrence(const Family& family, const Options& options, Modulus field, Context& context)
      : family_(family), field_(field), context_(context) {
    LongMember member = require_strip(family, options, "a recurrence");
    static_cast<void>(family.member(0));
    member.task.modulus = field;
    StripTerms terms(member.task, context);
    context.require_affordable(terms.plan({}), "a narrower strip", sweep_overestimate);
    context.begin_stage("strip", 0, 0);
    const Weighing& weighing = member.weighing;
    if (!field && weighing.base().get_den() != 1) choose_scale(member, terms.first());
    std::uint64_t n = 0;
    const auto next = [&] {
      const std::uint64_t index = n++;
      if (index < terms.first())
        return whole_term(count_totals(family.member(index), {}, {.modulus = field}, context),
                          index);
      const Integer area = weighing.is_scaled() ? family.member(index).board.area() : 0;
      return whole_term(weighing.totals_of(terms.at(index), area, field), index);
    };
    const auto holds_from = [&](const Coefficients& q) {
      return weighing.is_scaled() ? std::nullopt : terms.holds_from(q);
    };
    found = minimal_recurrence({terms.degree_bound(), next, holds_from}, field, context);
  }

  /// Two terms that it predicts, one of them the last that can be other than 0.
  [[nodiscard]] std::string check() const {
    std::string way;
    const std::uint64_t first = 2 * found.terms.size() + 1;
    constexpr std::uint64_t longest_gap = 12;
    for (std::uint64_t n = first, checked = 0; checked < 2; ++n) {
      const Integer predicted = term_at(found, n, field_, context_);
      if (predicted == 0 && n < first + longest_gap) continue;
      const TilingProblem member = family_.member(n);
      const Weighing weighing(member);
      Counts counts(predicted);
      if (weighing.is_scaled()) {
        counts = plan_task(task_of(member, field_), {}, context_).run(context_);
        if (whole_term(weighing.totals_of(counts, member.board.area(), field_), n) != predicted)
          fault(
              "--check failed: the recurrence does not give the term at N = {}; please report this",
              n);
      }
      way =
          fmt::format("{} at N = {}", check_term(member, {}, counts, "strip", field_, context_), n);
      ++checked;
    }
    return way;
  }

  MinimalRecurrence found;
  Integer divisor = 1;
  Integer scale = 1;

 private:
  // The denominator, to the power of any member's area, makes its count whole.
  void choose_scale(const LongMember& member, std::uint64_t settled) {
    const Integer slope = cells_per_term(family_, member.task.series);
    Integer spare = 0;
    for (std::uint64_t n = 0; n <= settled; ++n)
      spare = std::max(spare, Integer(family_.member(n).board.area() - slope * to_integer(n)));
    const Integer& denominator = member.weighing.base().get_den();
    require_printable(Integer(slope + spare).get_d() * Weight{denominator}.bits());
    divisor = power(denominator, spare.get_ui(), {});
    scale = power(denominator, slope.get_ui(), {});
  }

  [[nodiscard]] Integer whole_term(const Totals& term, std::uint64_t n) const {
    return scale == 1
               ? term.values.front()
               : Integer(divisor * power(scale, n, {}) / term.denominator * term.values.front());
  }

  const Family& family_;
  Modulus field_;
  Context& context_;
};

Coefficients trimmed(Coefficients polynomial, Modulus modulus) {
  for (Integer& coefficient : polynomial) coefficient = reduced(coefficient, modulus);
  while (!polynomial.empty() && polynomial.back() == 0) polynomial.pop_back();
  return polynomial;
}

// The i-th is divided by divisor * scale^i.
std::vector<Fraction> scaled_back(const Coefficients& numbers, Integer divisor,
                                  const Integer& scale) {
  std::vector<Fraction> fractions;
  for (const Integer& number : numbers) {
    fractions.push_back(fraction(number, divisor));
    divisor *= scale;
  }
  return fractions;
}

std::string in_x(const std::vector<Fraction>& polynomial) {
  std::string text;
  for (std::size_t power = 0; power < polynomial.size(); ++power) {
    const Fraction& coefficient = polynomial[power];
    if (coefficient == 0) continue;
    const Fraction size = abs(coefficient);
    text += text.empty() ? (coefficient < 0 ? "-" : "") : (coefficient < 0 ? " - " : " + ");
    if (size != 1 || power == 0) text += size.get_str() + (power == 0 ? "" : "*");
    if (power > 0) text += power == 1 ? "x" : fmt::format("x^{}", power);
  }
  return text.empty() ? "0" : text;
}

}  // namespace

Recurrence::Fractions Recurrence::as_fractions() const {
  if (fractions) return *fractions;
  const auto lifted = [](const Coefficients& all) {
    return std::vector<Fraction>(all.begin(), all.end());
  };
  return {lifted(signature), lifted(terms), lifted(numerator), lifted(denominator)};
}

std::string Recurrence::generating_function() const {
  const Fractions all = as_fractions();
  return fmt::format("{}({})/({})", modulus ? fmt::format("Mod(1, {})*", *modulus) : "",
                     in_x(all.numerator), in_x(all.denominator));
}

Recurrence recurrence(const Family& family, const Options& options) {
  return recurrence_from(family, 0, options);
}

Recurrence recurrence_from(const Family& family, std::uint64_t first, const Options& options) {
  Context context(options);
  const Modulus modulus = options.modulus;
  if (modulus && !is_prime(*modulus) && why_no_strip(family).empty()) {
    bad_input(
        "a least recurrence needs a prime modulus, and {} is none; the recurrence without "
        "--mod holds modulo any number",
        *modulus);
  }
  constexpr std::uint64_t latest_start = 100'000;
  if (first > latest_start) past_limit("--from may be at most {}", latest_start);
  static_cast<void>(why_no_strip(family).empty() ? family.member(first) : TilingProblem());
  const Family shifted = starting_at(family, first);
  const StripRecurrence strip(shifted, options, modulus, context);
  const auto& [polynomial, terms] = strip.found;

  Recurrence result;
  result.method = "strip";
  result.modulus = modulus;
  result.first = first;
  result.from = first + terms.size();
  result.terms = terms;
  result.denominator = trimmed({polynomial.rbegin(), polynomial.rend()}, modulus);
  result.numerator = trimmed(truncated_product(result.denominator, terms, terms.size()), modulus);
  for (std::size_t power = 1; power < result.denominator.size(); ++power) {
    result.signature.push_back(reduced(-result.denominator[power], modulus));
  }
  const std::size_t zeros = result.numerator.empty() ? 0 : first;
  if (strip.scale == 1) {
    result.numerator.insert(result.numerator.begin(), zeros, Integer());
  } else {
    Recurrence::Fractions& all = result.fractions.emplace(Recurrence::Fractions{
        scaled_back(std::exchange(result.signature, {}), strip.scale, strip.scale),
        scaled_back(std::exchange(result.terms, {}), strip.divisor, strip.scale),
        scaled_back(std::exchange(result.numerator, {}), strip.divisor, strip.scale),
        scaled_back(std::exchange(result.denominator, {}), 1, strip.scale)});
    all.numerator.insert(all.numerator.begin(), zeros, Fraction());
  }
  if (options.check) result.checked_by = strip.check();
  return result;
}

Plan explain_recurrence(const Family& family, const Options& options) {
  Context context(options);
  return StripTerms(require_strip(family, options, "a recurrence").task, context).plan({});
}

// A composite modulus has no least recurrence to find, but the integers' one holds there too.
Count count_member(const Family& family, const Integer& n, const Options& options) {
  if (!options.modulus || n < 0) bad_input("a far member needs --mod, and an N from 0 up");
  if (!options.checkpoint.empty() || !options.order.empty())
    bad_input("a length above 2^63 does not go with --checkpoint or --order");
  const std::uint64_t modulus = *options.modulus;
  Context context(options);
  static_cast<void>(require_strip(family, options, "a length above 2^63"));
  const StripRecurrence strip(family, options, is_prime(modulus) ? modulus : Modulus(), context);
  Integer factor = to_integer(residue_of_fraction(Fraction(1, strip.scale), modulus));
  mpz_powm(factor.get_mpz_t(), factor.get_mpz_t(), n.get_mpz_t(), to_integer(modulus).get_mpz_t());
  factor *= to_integer(residue_of_fraction(Fraction(1, strip.divisor), modulus));
  return {{"strip", options.check ? strip.check() : ""},
          reduced(factor * far_term_at(strip.found, n, modulus, context), modulus)};
}

}  // namespace tilecount
