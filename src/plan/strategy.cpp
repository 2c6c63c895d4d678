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

Counts Strategy::run(Context& context) const {
  if (!why_none.empty()) return {0};
  const Plan whole = summary();
  const std::string_view advice =
      division.modulus ? "a narrower board" : "a narrower board, or --mod";
  for (const Offer* offer : offers()) {
    context.require_affordable(offer->plan, advice, offer->overestimate,
                               offer->can_spill && offer->run);
  }
  context.require_affordable(whole, advice, most_overestimate(offers()));
  if (!is_affordable(context)) past_limit("the job is beyond any machine; {} would help", advice);

  const Modulus term_modulus = division.term_modulus();
  Counts sums(1);
  double done = 0;
  for (const Term& term : terms) {
    // Only a board in one part is counted by copies, so the other parts have one count each.
    Counts counts{1};
    std::vector<Integer> others{to_integer(term.weight)};
    for (const auto& [offer, copies] : term.factors) {
      const double share = offer.plan.seconds / std::max(whole.seconds, 1e-12);
      context.begin_stage(offer.plan.method, done, done + share);
      done += share;
      others.push_back(std::move(counts.front()));
      counts = run_and_keep(offer, context);
      if (copies > 1) counts.front() = power(counts.front(), copies, term_modulus);
    }
    const Integer factor = product(std::move(others), term_modulus);
    sums.resize(std::max(sums.size(), counts.size()));
    for (std::size_t k = 0; k < counts.size(); ++k) sums[k] += factor * counts[k];
  }
  for (Integer& sum : sums) sum = division.quotient(sum);
  sums.insert(sums.begin(), certain_copies, 0);
  return sums;
}

}  // namespace tilecount
