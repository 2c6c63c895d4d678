#include <algorithm>

#include "arith/primes.hpp"
#include "jobs/count.hpp"
#include "jobs/members.hpp"
#include "methods/strip/terms.hpp"
#include "model/family.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

Task long_member(const Family& family, const Options& options) {
  if (const std::string why = why_no_strip(family); !why.empty()) bad_input("{}", why);
  if (options.modulus && !is_prime(*options.modulus)) {
    bad_input(
        "a least recurrence needs a prime modulus, and {} is none; the recurrence without "
        "--mod holds modulo any number",
        *options.modulus);
  }
  if (!options.method.empty() && options.method != "strip") {
    bad_input("a recurrence comes from the strip method alone, not '{}'", options.method);
  }
  static_cast<void>(family.member(0));
  const std::optional<Task> member = long_member_of(family, options.modulus);
  if (member) return *member;
  if (family.member(1 << 20).board.area() == 0) bad_input("a side is 0, so no member has a cell");
  past_limit(
      "a recurrence needs slices of at most 1000 cells, blocks within 10000 of an end, and "
      "limits of at most a million copies");
}

Coefficients trimmed(Coefficients polynomial, Modulus modulus) {
  for (Integer& coefficient : polynomial) coefficient = reduced(coefficient, modulus);
  while (!polynomial.empty() && polynomial.back() == 0) polynomial.pop_back();
  return polynomial;
}

std::string in_x(const Coefficients& polynomial) {
  std::string text;
  for (std::size_t power = 0; power < polynomial.size(); ++power) {
    const Integer& coefficient = polynomial[power];
    if (coefficient == 0) continue;
    const Integer size = abs(coefficient);
    text += text.empty() ? (coefficient < 0 ? "-" : "") : (coefficient < 0 ? " - " : " + ");
    if (size != 1 || power == 0) text += size.get_str() + (power == 0 ? "" : "*");
    if (power > 0) text += power == 1 ? "x" : fmt::format("x^{}", power);
  }
  return text.empty() ? "0" : text;
}

// Two terms that the recurrence predicts, one of them the last that can be other than 0.
std::string check(const Family& family, const MinimalRecurrence& found, Modulus modulus,
                  Context& context) {
  std::string way;
  const std::uint64_t first = 2 * found.terms.size() + 1;
  constexpr std::uint64_t longest_gap = 12;
  for (std::uint64_t n = first, checked = 0; checked < 2; ++n) {
    const Integer predicted = term_at(found, n, modulus, context);
    if (predicted == 0 && n < first + longest_gap) continue;
    way =
        fmt::format("{} at N = {}", check_term(family, n, predicted, "strip", modulus, context), n);
    ++checked;
  }
  return way;
}

}  // namespace

std::string Recurrence::generating_function() const {
  return fmt::format("{}({})/({})", modulus ? fmt::format("Mod(1, {})*", *modulus) : "",
                     in_x(numerator), in_x(denominator));
}

Recurrence recurrence(const Family& family, const Options& options) {
  Context context(options);
  const Modulus modulus = options.modulus;
  StripTerms terms(long_member(family, options), context);
  context.require_affordable(terms.plan({}), "a narrower strip", sweep_overestimate);
  context.begin_stage("strip", 0, 0);
  std::uint64_t n = 0;
  const Options each{.modulus = modulus};
  const TermSource source{
      terms.degree_bound(),
      [&] {
        return n < terms.first() ? count(family.member(n++), each, context).value : terms.at(n++);
      },
      [&](const Coefficients& q) { return terms.holds_from(q); }};
  const MinimalRecurrence found = minimal_recurrence(source, modulus, context);

  Recurrence result;
  result.method = "strip";
  result.modulus = modulus;
  result.from = found.terms.size();
  result.terms = found.terms;
  result.denominator = trimmed({found.polynomial.rbegin(), found.polynomial.rend()}, modulus);
  result.numerator =
      trimmed(truncated_product(result.denominator, found.terms, result.from), modulus);
  for (std::size_t power = 1; power < result.denominator.size(); ++power) {
    result.signature.push_back(reduced(-result.denominator[power], modulus));
  }
  if (options.check) result.checked_by = check(family, found, modulus, context);
  return result;
}

Plan explain_recurrence(const Family& family, const Options& options) {
  Context context(options);
  return StripTerms(long_member(family, options), context).plan({});
}

}  // namespace tilecount
