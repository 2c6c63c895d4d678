#include "model/rules/rule.hpp"

#include "runtime/fail.hpp"

namespace tilecount::rules {

RuleList rules_of(const TilingProblem& problem, const Pieces& pieces) {
  if (problem.board.exact_cover() != nullptr && has_rules(problem))
    bad_input("symbols and local rules are for boards and graphs, not for an exact cover");
  RuleList rules;
  // Walls come first, as their links are known by their numbers.
  for (const auto add :
       {add_wall_rules, add_wang_rule, add_line_rules, add_neighbour_rules, add_pattern_rules})
    add(problem, pieces, rules);
  return rules;
}

bool are_kept_by(const RuleList& rules, const Symmetry& symmetry) {
  return std::ranges::all_of(rules,
                             [&](const SharedRule& rule) { return rule->is_kept_by(symmetry); });
}

Scores scores_for(std::span<const std::uint32_t> chosen, std::size_t pieces, std::uint64_t score) {
  Scores scores(pieces);
  for (const std::uint32_t piece : chosen) scores[piece] = score;
  return scores;
}

void require_symbols(const Pieces& pieces, std::string_view option) {
  if (!are_symbols(pieces)) bad_input("{} is for symbols, not for tiles; give --symbols", option);
}

}  // namespace tilecount::rules
