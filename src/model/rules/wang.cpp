// Wang tiles. Each edge between two cells is a link whose letter is a colour, which the tiles on
// both sides must have there.

#include <algorithm>

#include "model/rules/rule.hpp"
#include "runtime/fail.hpp"

namespace tilecount::rules {
namespace {

class MatchingColours final : public Rule {
 public:
  MatchingColours(const TilingProblem& problem, const Pieces& pieces) {
    Numbered<std::string> numbers;
    for (const Piece& piece : pieces) {
      for (std::size_t side = 0; side < 4; ++side)
        colours_[side].push_back(numbers.number_of(piece.colours[side]));
    }
    count_ = numbers.size();
    for (std::size_t side = 0; side < 4; ++side) {
      const std::optional<std::string>& colour = problem.rules.border[side];
      if (colour) border_[side] = numbers.number_of(*colour);
      if (numbers.size() > count_) bad_input("--border: no tile has the colour '{}'", *colour);
    }
  }

  // A tile's colour c and a link's d score c and count - d, which make count just if they are one.
  void constrain(Variables& variables, Constraints& constraints) const override {
    Scores complements;
    while (complements.size() < count_) complements.push_back(count_ - complements.size());
    const std::uint32_t of_link = constraints.scores.number_of(complements);
    const auto just = [&](std::uint64_t total) {
      return constraints.allowed.number_of({{total, total}});
    };
    for (std::size_t side = 0; side < 4; ++side) {
      const std::uint32_t of_tile = constraints.scores.number_of(colours_[side]);
      for (std::uint32_t cell = 0; cell < variables.cells(); ++cell) {
        const Cell position = variables.positions[cell];
        if (const auto link = variables.link(position, position + compass[side])) {
          constraints.add({{{cell, of_tile}, {*link, of_link}}, just(count_)});
        } else if (border_[side]) {
          constraints.add({{{cell, of_tile}}, just(*border_[side])});
        }
      }
    }
  }

  [[nodiscard]] bool is_kept_by(const Symmetry& symmetry) const override {
    return turned_sides(border_, symmetry.turn) == border_;
  }
  [[nodiscard]] std::uint32_t link_letters() const override { return count_; }

 private:
  std::array<Scores, 4> colours_;  // for each side, those of the pieces
  std::uint32_t count_;
  std::array<std::optional<std::uint32_t>, 4> border_;
};

}  // namespace

void add_wang_rule(const TilingProblem& problem, const Pieces& pieces, RuleList& rules) {
  const Board& board = problem.board;
  if (pieces.empty() || pieces.front().kind != Tile::Kind::wang) {
    if (problem.rules.border != Rules().border)
      bad_input("--border is for Wang tiles; give --wang");
    return;
  }
  if (!is_flat_grid_of_squares(board)) bad_input("--wang is for flat boards of squares");
  if (is_twisted(board.wrap()))
    bad_input("the seam of this wrap mirrors a tile, and Wang tiles are never turned");
  if (board.wrap() == Wrap::torus && board.is_full() && board.area() > 0 &&
      problem.rules.border != Rules().border)
    bad_input("--border has no edge to colour on a torus with no holes");
  if (problem.gaps) bad_input("--gaps does not go with --wang; add a tile that stands for a gap");
  if (problem.moves.value_or(Moves::fixed) != Moves::fixed && problem.rules.forbidden.empty())
    bad_input("--moves does not go with --wang, whose tiles are never turned; list each image");
  rules.push_back(std::make_shared<MatchingColours>(problem, pieces));
}

}  // namespace tilecount::rules
