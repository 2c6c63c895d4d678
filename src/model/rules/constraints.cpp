#include "model/rules/constraints.hpp"

#include <algorithm>

#include "runtime/fail.hpp"

namespace tilecount::rules {

bool allows(const Allowed& allowed, std::uint64_t total) {
  const auto range =
      std::ranges::lower_bound(allowed, total, {}, [](auto ends) { return ends[1]; });
  return range != allowed.end() && (*range)[0] <= total;
}

Allowed all_but(const std::vector<std::uint64_t>& totals) {
  Allowed allowed;
  std::uint64_t next = 0;
  for (const std::uint64_t total : totals) {
    if (total > next) allowed.push_back({next, total - 1});
    next = total + 1;
  }
  allowed.push_back({next, unbounded});
  return allowed;
}

Scores scores_of_images(const Scores& scores, const std::vector<std::uint32_t>& images) {
  Scores moved;
  for (const std::uint32_t image : images) moved.push_back(scores[image]);
  return moved;
}

void Constraints::add(Constraint constraint) {
  constexpr std::size_t most_terms = 30'000'000;
  terms += constraint.terms.size();
  if (terms > most_terms) {
    past_limit(
        "the rule would look at over {} cells in all, which is the limit; a smaller board or fewer "
        "patterns would help",
        most_terms);
  }
  all.push_back(std::move(constraint));
}

void Constraints::drop_repeats() {
  for (Constraint& constraint : all) std::ranges::sort(constraint.terms);
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
}

Lists Constraints::by_last_position(const std::vector<std::uint32_t>& positions) const {
  return {positions.size(), [&](const auto& add) {
            for (std::size_t i = 0; i < all.size(); ++i) {
              std::uint32_t end = 0;
              for (const Term& term : all[i].terms) end = std::max(end, positions[term.variable]);
              add(end, i);
            }
          }};
}

}  // namespace tilecount::rules
