// The rules that name symbols by their places: forbidden patterns, and givens. Patterns of one
// shape share a constraint, whose total spells the word under it, one digit for each cell.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "lattice/describe.hpp"
#include "model/placements.hpp"
#include "model/rules/rule.hpp"
#include "runtime/fail.hpp"

namespace tilecount::rules {
namespace {

/// The piece on each cell of a shape.
using Spelling = std::vector<std::uint32_t>;
using Patterns = std::map<Shape, std::set<Spelling>>;

// A shape's image, and for each of its cells the one that it came from.
std::pair<Shape, Permutation> image_of(const std::vector<Cell>& cells, const Turn& turn) {
  std::vector<Cell> moved;
  std::ranges::transform(cells, std::back_inserter(moved), std::cref(turn));
  const Cell corner = low_corner(moved, turn.period());
  const Shape shape = to_shape(moved, turn.period());
  Permutation origins(shape.size());
  for (std::uint32_t i = 0; i < moved.size(); ++i) {
    const auto place = std::ranges::lower_bound(shape, moved[i] - corner);
    origins[static_cast<std::size_t>(place - shape.begin())] = i;
  }
  return {shape, origins};
}

// `pieces` tells what each piece becomes; if it is empty, they stay.
void add_images(const Patterns& patterns, const Turn& turn, const Permutation& pieces,
                Patterns& images) {
  for (const auto& [cells, spellings] : patterns) {
    const auto [shape, origins] = image_of(cells, turn);
    std::set<Spelling>& known = images[shape];
    for (const Spelling& spelling : spellings) {
      Spelling image;
      for (const std::uint32_t origin : origins)
        image.push_back(pieces.empty() ? spelling[origin] : pieces[spelling[origin]]);
      known.insert(std::move(image));
    }
  }
}

bool suits_a_graph(const Shape& shape) {
  return shape.size() == 1 || shape == Shape{{0, 0}, {0, 1}};
}

class ForbiddenPatterns final : public Rule {
 public:
  ForbiddenPatterns(const TilingProblem& problem, const Pieces& pieces) : pieces_(pieces.size()) {
    require_symbols(pieces, "--forbid");
    const Board& board = problem.board;
    const Lattice& lattice = lattice_of(board);
    std::array<Patterns, 2> by_fixedness;
    std::map<std::string, std::uint32_t> numbers;
    for (const Pattern& pattern : problem.rules.forbidden) {
      std::vector<Cell> cells;
      Spelling spelling;
      for (const auto& [cell, symbol] : pattern.cells) {
        if (!numbers.contains(symbol))
          numbers[symbol] = find_piece(pieces, symbol, "--forbid " + symbol);
        cells.push_back(cell);
        spelling.push_back(numbers[symbol]);
      }
      by_fixedness[pattern.is_fixed ? 1 : 0][cells].insert(std::move(spelling));
    }
    for (const Patterns& drawn : by_fixedness) {
      for (const auto& [cells, spellings] : drawn) require_sound(cells, board);
    }
    add_images(by_fixedness[1], lattice.turns.front(), {}, patterns_);
    for (const Turn& turn : turns_of(board.grid(), problem.moves.value_or(Moves::free))) {
      if (!board.is_flat() || turn.keeps_layers()) add_images(by_fixedness[0], turn, {}, patterns_);
    }
    require_few_alone();
    if (is_twisted(board.wrap()) && !is_kept_by({lattice.upside_down(), {}, {}}))
      bad_input("the seam of this wrap mirrors a pattern, which its moves do not allow");
  }

  void constrain(Variables& variables, Constraints& constraints) const override {
    for (const auto& [shape, spellings] : patterns_) {
      if (variables.board.graph() != nullptr && !suits_a_graph(shape)) continue;
      const std::vector<Constraint> tests = tests_for(spellings, constraints);
      for (std::uint32_t cell = 0; cell < variables.cells(); ++cell) {
        for (const Permutation& under : places_of(shape, cell, variables)) {
          for (Constraint test : tests) {
            for (Term& term : test.terms) term.variable = under[term.variable];
            constraints.add(std::move(test));
          }
        }
      }
    }
  }

  [[nodiscard]] bool is_kept_by(const Symmetry& symmetry) const override {
    Patterns images;
    add_images(patterns_, symmetry.turn, symmetry.pieces, images);
    return images == patterns_;
  }

  [[nodiscard]] std::optional<std::uint64_t> reach() const override {
    std::uint64_t longest = 1;
    for (const auto& [shape, spellings] : patterns_) {
      const Extent extent = extent_of(shape);
      longest = std::max({longest, extent.rows, extent.columns, extent.layers});
    }
    return longest - 1;
  }

 private:
  static void require_sound(const std::vector<Cell>& cells, const Board& board) {
    if (cells.empty()) bad_input("--forbid: a pattern needs a symbol or more");
    require_tile_size(cells, "a pattern");
    const Shape shape = to_shape(cells);
    if (shape.size() < cells.size()) bad_input("--forbid: a pattern has one cell twice");
    if (board.graph() != nullptr && !suits_a_graph(shape))
      bad_input("--forbid: on a graph, a pattern is one symbol, or two for the ends of an edge");
  }

  // The cells under the shape, for each way to lay it from this cell.
  static std::vector<Permutation> places_of(const Shape& shape, std::uint32_t cell,
                                            const Variables& variables) {
    std::vector<Permutation> places;
    if (variables.board.graph() != nullptr && shape.size() == 2) {
      for (const Cell& neighbour : variables.neighbours_of(cell))
        places.push_back({cell, variables.at(neighbour).value()});
      return places;
    }
    const Cell shift = variables.positions[cell] - shape[anchor_of(shape)];
    if (shift.column % lattice_of(variables.board).period() != 0) return places;
    Permutation under;
    for (const Cell& offset : shape) {
      const std::optional<std::uint32_t> found = variables.at(offset + shift);
      if (!found) return places;
      under.push_back(*found);
    }
    return {under};
  }

  // A few large patterns each get a constraint, as the words of their shape are too many to list.
  [[nodiscard]] bool share_a_table(const std::set<Spelling>& spellings) const {
    const double words = std::pow(pieces_, spellings.begin()->size());
    const auto count = static_cast<double>(spellings.size());
    return words <= 256 * count || (count > 64 && words <= 1 << 20);
  }

  void require_few_alone() const {
    constexpr std::size_t most_alone = 500;
    std::size_t alone = 0;
    for (const auto& [shape, spellings] : patterns_)
      alone += share_a_table(spellings) ? 1 : spellings.size();
    if (alone <= most_alone) return;
    past_limit(
        "the rule is too large to tabulate: with their images, {} patterns each need a test of "
        "their own, "
        "past the limit of {}; fewer or smaller patterns would help",
        alone, most_alone);
  }

  // Their variables are indexes into the shape.
  std::vector<Constraint> tests_for(const std::set<Spelling>& spellings,
                                    Constraints& constraints) const {
    const auto size = static_cast<std::uint32_t>(spellings.begin()->size());
    std::vector<Constraint> tests;
    if (!share_a_table(spellings)) {
      for (const Spelling& spelling : spellings) {
        tests.push_back({{}, constraints.allowed.number_of(all_but({size}))});
        for (std::uint32_t i = 0; i < size; ++i) {
          tests.back().terms.push_back(
              {i, constraints.scores.number_of(scores_for({&spelling[i], 1}, pieces_))});
        }
      }
      return tests;
    }
    std::vector<std::uint64_t> words;
    for (const Spelling& spelling : spellings) {
      words.push_back(0);
      for (const std::uint32_t digit : spelling) words.back() = words.back() * pieces_ + digit;
    }
    Constraint test{{}, constraints.allowed.number_of(all_but(words))};
    std::uint64_t unit = 1;
    for (std::uint32_t i = size; i-- > 0; unit *= pieces_) {
      Scores digits;
      while (digits.size() < pieces_) digits.push_back(digits.size() * unit);
      test.terms.push_back({i, constraints.scores.number_of(digits)});
    }
    return {test};
  }

  std::size_t pieces_;
  Patterns patterns_;
};

class Givens final : public Rule {
 public:
  Givens(const TilingProblem& problem, const Pieces& pieces) : pieces_(pieces.size()) {
    require_symbols(pieces, "--given");
    for (const auto& [cell, symbol] : problem.rules.given) {
      if (!problem.board.contains(cell)) bad_input("--given: a {} lies outside the board", symbol);
      const std::uint32_t piece = find_piece(pieces, symbol, "--given " + symbol);
      if (given_.try_emplace(cell, piece).first->second != piece)
        bad_input("--given: {} has two symbols", describe(cell, problem.board));
    }
  }

  void constrain(Variables& variables, Constraints& constraints) const override {
    for (const auto& [cell, piece] : given_) {
      const std::uint32_t is_given = constraints.scores.number_of(scores_for({&piece, 1}, pieces_));
      constraints.add(
          {{{variables.at(cell).value(), is_given}}, constraints.allowed.number_of({{1, 1}})});
    }
  }

  [[nodiscard]] bool is_kept_by(const Symmetry& symmetry) const override {
    return std::ranges::all_of(given_, [&](const auto& given) {
      const auto image = given_.find(symmetry(given.first));
      return image != given_.end() && image->second == symmetry.pieces[given.second];
    });
  }
  [[nodiscard]] std::optional<std::uint64_t> reach() const override { return std::nullopt; }

 private:
  std::size_t pieces_;
  std::map<Cell, std::uint32_t> given_;
};

}  // namespace

void add_pattern_rules(const TilingProblem& problem, const Pieces& pieces, RuleList& rules) {
  if (!problem.rules.forbidden.empty())
    rules.push_back(std::make_shared<ForbiddenPatterns>(problem, pieces));
  if (!problem.rules.given.empty()) rules.push_back(std::make_shared<Givens>(problem, pieces));
}

}  // namespace tilecount::rules
