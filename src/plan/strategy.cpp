// Carries out a plan: each term of Burnside's sum is a product over the parts of the board, and
// each part is one method's offer.

#include <fmt/format.h>

#include <algorithm>

#include "plan/plan.hpp"
#include "plan/saved_counts.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

double most_overestimate(const std::vector<const Offer*>& offers) {
  double overestimate = 1;
  for (const Offer* offer : offers) overestimate = std::max(overestimate, offer->overestimate);
  return overestimate;
}

}  // namespace

Counts Factor::run(Context& context) {
  if (!race) return run_and_keep(offer, context);
  Counts counts;
  const std::string name = offer.task_name;
  offer = race->run(
      [&](Offer each) {
        each.task_name = name;
        counts = each.why_none.empty() ? run_and_keep(each, context) : Counts();
      },
      context);
  race.reset();
  return counts;
}

std::vector<const Offer*> Strategy::offers() const {
  std::vector<const Offer*> all;
  for (const Term& term : terms) {
    for (const Factor& factor : term.factors) all.push_back(&factor.offer);
  }
  return all;
}

Plan Strategy::summary() const {
  if (!why_none.empty()) return {"none", "there is no tiling: " + why_none};
  const std::vector<const Offer*> all = offers();
  if (all.empty()) return {"none", "a board with no cells has one tiling"};
  Plan plan =
      std::ranges::max(all, {}, [](const Offer* offer) { return offer->plan.seconds; })->plan;
  plan.seconds = 0;
  for (const Offer* offer : all) {
    plan.seconds += offer->plan.seconds;
    plan.bytes = std::max(plan.bytes, offer->plan.bytes);
  }
  std::uint64_t parts = 0;
  for (const Factor& factor : terms.front().factors) parts += factor.copies;
  if (parts > 1) plan.why += fmt::format("; this is the dearest of {} parts, counted apart", parts);
  if (division.divisor > 1) {
    plan.why += fmt::format("; Burnside's lemma over {} symmetries", division.divisor);
  }
  return plan;
}

bool Strategy::is_affordable(const Context& context) const {
  const std::vector<const Offer*> all = offers();
  return context.affords(summary(), most_overestimate(all)) &&
         std::ranges::all_of(all, [](const Offer* offer) { return offer->run != nullptr; });
}

Counts Strategy::run(Context& context) {
  if (!why_none.empty()) return {};
  const Plan whole = summary();
  const std::string_view advice =
      division.modulus ? "a narrower board" : "a narrower board, or --mod";
  for (const Offer* offer : offers()) {
    require_printable(offer->answer_bits);
    context.require_affordable(offer->plan, advice, offer->overestimate,
                               offer->can_spill && offer->run);
  }
  context.require_affordable(whole, advice, most_overestimate(offers()));
  if (!is_affordable(context)) past_limit("the job is beyond any machine; {} would help", advice);

  const Modulus term_modulus = division.term_modulus();
  Counts sums;
  double done = 0;
  for (Term& term : terms) {
    // Only a board in one part has degrees, so the other parts have one count each.
    Counts counts{1};
    std::vector<Integer> others{to_integer(term.weight)};
    for (Factor& part : term.factors) {
      const double share = part.offer.plan.seconds / std::max(whole.seconds, 1e-12);
      context.begin_stage(part.offer.plan.method, done, done + share);
      done += share;
      others.push_back(counts.total());
      counts = part.run(context);
      if (part.copies > 1) counts = Counts(power(counts.total(), part.copies, term_modulus));
    }
    sums.add(counts, {product(std::move(others), term_modulus)}, keeps_best);
  }
  sums.divide(division);
  return sums;
}

}  // namespace tilecount
