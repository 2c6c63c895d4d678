#pragma once

#include <memory>

#include "lattice/compass.hpp"
#include "model/rules/constraints.hpp"
#include "model/rules/variables.hpp"
#include "model/symmetry.hpp"

namespace tilecount::rules {

/// A local rule, with its names resolved. It serves any board of the kind that it was made for.
class Rule {
 public:
  virtual ~Rule() = default;

  virtual void constrain(Variables& variables, Constraints& constraints) const = 0;
  /// Whether a symmetry of the board and the pieces also keeps this. A half turn that does must map
  /// its very constraints to each other, but for those that nothing can break.
  [[nodiscard]] virtual bool is_kept_by(const Symmetry&) const { return true; }
  /// The most rows, columns or layers between the cells of a constraint, unless it runs along a
  /// whole line. Absent if the rule is not the same everywhere.
  [[nodiscard]] virtual std::optional<std::uint64_t> reach() const { return 1; }
  /// How many letters a link may take by itself.
  [[nodiscard]] virtual std::uint32_t link_letters() const { return 1; }
};

using SharedRule = std::shared_ptr<const Rule>;
using RuleList = std::vector<SharedRule>;

/// Empty if the problem has none. Throws where a name is unknown, or a rule does not suit the board
/// or the pieces.
RuleList rules_of(const TilingProblem& problem, const Pieces& pieces);

bool are_kept_by(const RuleList& rules, const Symmetry& symmetry);

// Each of these adds the rules of one kind that the problem has.
void add_wall_rules(const TilingProblem& problem, const Pieces& pieces, RuleList& rules);
void add_wang_rule(const TilingProblem& problem, const Pieces& pieces, RuleList& rules);
void add_line_rules(const TilingProblem& problem, const Pieces& pieces, RuleList& rules);
void add_neighbour_rules(const TilingProblem& problem, const Pieces& pieces, RuleList& rules);
void add_pattern_rules(const TilingProblem& problem, const Pieces& pieces, RuleList& rules);

/// `score` for these pieces, and 0 for the others of so many.
Scores scores_for(std::span<const std::uint32_t> chosen, std::size_t pieces,
                  std::uint64_t score = 1);

/// Throws unless the pieces are symbols or Wang tiles.
void require_symbols(const Pieces& pieces, std::string_view option);

}  // namespace tilecount::rules
