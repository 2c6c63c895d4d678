// The rules that look at a cell's neighbours, on any grid or graph: --apart and --around.

#include <algorithm>
#include <set>

#include "model/rules/rule.hpp"
#include "runtime/fail.hpp"

namespace tilecount::rules {
namespace {

std::uint64_t longest_step(const Board& board) { return board.grid() == Grid::knight ? 2 : 1; }

class Apart final : public Rule {
 public:
  Apart(const TilingProblem& problem, const Pieces& pieces) : reach_(longest_step(problem.board)) {
    for (const std::vector<std::string>& names : problem.rules.apart) {
      Permutation named;
      for (const std::string& name : names) {
        for (const std::uint32_t piece : pieces_named(pieces, name, "--apart " + name)) {
          named.push_back(piece);
          has_large_tiles_ = has_large_tiles_ || pieces[piece].size() > 1;
        }
      }
      lists_.insert(scores_for(named, pieces.size()));
    }
  }

  void constrain(Variables& variables, Constraints& constraints) const override {
    const std::uint32_t not_both = constraints.allowed.number_of(all_but({2}));
    for (const Scores& list : lists_) {
      const std::uint32_t is_named = constraints.scores.number_of(list);
      for (std::uint32_t cell = 0; cell < variables.cells(); ++cell) {
        for (const Cell& neighbour : variables.neighbours_of(cell)) {
          const std::uint32_t other = variables.at(neighbour).value();
          if (other < cell) continue;
          Constraint pair{{{cell, is_named}, {other, is_named}}, not_both};
          if (has_large_tiles_) {
            pair.terms.push_back({variables.link(variables.positions[cell], neighbour).value(),
                                  constraints.scores.number_of({0, 3})});
          }
          constraints.add(std::move(pair));
        }
      }
    }
  }

  [[nodiscard]] bool is_kept_by(const Symmetry& symmetry) const override {
    return std::ranges::all_of(lists_, [&](const Scores& list) {
      return lists_.contains(scores_of_images(list, symmetry.pieces));
    });
  }
  [[nodiscard]] std::optional<std::uint64_t> reach() const override { return reach_; }

 private:
  std::uint64_t reach_;
  std::set<Scores> lists_;
  bool has_large_tiles_ = false;
};

class NeighbourCounts final : public Rule {
 public:
  NeighbourCounts(const TilingProblem& problem, const Pieces& pieces)
      : reach_(2 * longest_step(problem.board)), pieces_(pieces.size()) {
    require_symbols(pieces, "--around");
    for (const auto& [symbol, neighbour, counts] : problem.rules.around) {
      Allowed ranges{{exempt, unbounded}};
      for (const auto& [least, most] : counts) {
        if (most && *most < least)
          bad_input("--around: the counts {}-{} are reversed; put the smaller first", least, *most);
        ranges.push_back({std::min(least, exempt), most.value_or(unbounded)});
      }
      demands_.insert({find_piece(pieces, symbol, "--around " + symbol),
                       find_piece(pieces, neighbour, "--around " + neighbour), united(ranges)});
    }
  }

  void constrain(Variables& variables, Constraints& constraints) const override {
    for (const auto& [symbol, neighbour, counts] : demands_) {
      Scores others(pieces_, exempt);
      others[symbol] = 0;
      const std::uint32_t is_exempt = constraints.scores.number_of(others);
      const std::uint32_t is_counted =
          constraints.scores.number_of(scores_for({&neighbour, 1}, pieces_));
      for (std::uint32_t cell = 0; cell < variables.cells(); ++cell) {
        Constraint count{{{cell, is_exempt}}, constraints.allowed.number_of(counts)};
        for (const Cell& position : variables.neighbours_of(cell))
          count.terms.push_back({variables.at(position).value(), is_counted});
        constraints.add(std::move(count));
      }
    }
  }

  [[nodiscard]] bool is_kept_by(const Symmetry& symmetry) const override {
    return std::ranges::all_of(demands_, [&](const Demand& demand) {
      return demands_.contains(
          {symmetry.pieces[demand.symbol], symmetry.pieces[demand.neighbour], demand.counts});
    });
  }
  [[nodiscard]] std::optional<std::uint64_t> reach() const override { return reach_; }

 private:
  struct Demand {
    std::uint32_t symbol;
    std::uint32_t neighbour;
    Allowed counts;
    friend auto operator<=>(const Demand&, const Demand&) = default;
  };

  /// What a cell scores that does not hold the symbol: more than any count.
  static constexpr std::uint64_t exempt = std::uint64_t{1} << 32;

  static Allowed united(Allowed ranges) {
    std::ranges::sort(ranges);
    Allowed result{ranges.front()};
    for (const auto& [first, last] : ranges) {
      if (first > 0 && first - 1 > result.back()[1]) result.push_back({first, last});
      result.back()[1] = std::max(result.back()[1], last);
    }
    return result;
  }

  std::uint64_t reach_;
  std::size_t pieces_;
  std::set<Demand> demands_;
};

}  // namespace

void add_neighbour_rules(const TilingProblem& problem, const Pieces& pieces, RuleList& rules) {
  if (!problem.rules.apart.empty()) rules.push_back(std::make_shared<Apart>(problem, pieces));
  if (!problem.rules.around.empty())
    rules.push_back(std::make_shared<NeighbourCounts>(problem, pieces));
}

}  // namespace tilecount::rules
