// The rules on the grid lines between tiles: tatami and fault-free. Each asks that at least one of
// some links be joined.

#include <algorithm>
#include <map>

#include "model/rules/rule.hpp"
#include "runtime/fail.hpp"

namespace tilecount::rules {
namespace {

bool touches_itself_by_a_corner(const Shape& shape) {
  const auto has = [&](const Cell& cell) { return std::ranges::binary_search(shape, cell); };
  return std::ranges::any_of(shape, [&](const Cell& cell) {
    return std::ranges::any_of(std::array{east, west}, [&](const Cell& side) {
      return has(cell + south + side) && !has(cell + south) && !has(cell + side);
    });
  });
}

class Tatami final : public Rule {
 public:
  explicit Tatami(const Pieces& pieces) {
    for (const Piece& piece : pieces) {
      gaps_.push_back(piece.is_gap ? 1 : 0);
      needs_diagonals_ =
          needs_diagonals_ || std::ranges::any_of(piece.orientations, touches_itself_by_a_corner);
    }
  }

  void constrain(Variables& variables, Constraints& constraints) const override {
    const std::uint32_t is_joined = constraints.scores.number_of({0, 1});
    const std::uint32_t is_gap = constraints.scores.number_of(gaps_);
    const std::uint32_t some = constraints.allowed.number_of(all_but({0}));
    for (std::uint32_t cell = 0; cell < variables.cells(); ++cell) {
      const Cell first = variables.positions[cell];
      const std::array around{first, first + east, first + east + south, first + south};
      if (!std::ranges::all_of(around, [&](const Cell& each) { return !!variables.at(each); }))
        continue;
      Constraint point{{}, some};
      for (std::size_t i = 0; i < 4; ++i) {
        point.terms.push_back({variables.link(around[i], around[(i + 1) % 4]).value(), is_joined});
        if (needs_diagonals_ && i < 2)
          point.terms.push_back({variables.link(around[i], around[i + 2]).value(), is_joined});
        if (gaps_.back() != 0) point.terms.push_back({variables.at(around[i]).value(), is_gap});
      }
      constraints.add(std::move(point));
    }
  }

 private:
  Scores gaps_;
  bool needs_diagonals_ = false;
};

class FaultFree final : public Rule {
 public:
  explicit FaultFree(std::size_t pieces) : pieces_(pieces) {}

  void constrain(Variables& variables, Constraints& constraints) const override {
    const std::uint32_t is_joined = constraints.scores.number_of({0, 1});
    const std::uint32_t some = constraints.allowed.number_of(all_but({0}));
    for (std::size_t axis = 0; axis < (variables.board.is_flat() ? 2U : 3U); ++axis) {
      Cell step;
      coordinate(step, axis) = 1;
      std::map<std::int64_t, std::vector<Term>> lines;  // by the row or column before them
      for (std::uint32_t cell = 0; cell < variables.cells(); ++cell) {
        const Cell position = variables.positions[cell];
        std::vector<Term>& line = lines[coordinate_of(position, axis)];
        if (const auto link = variables.link(position, position + step))
          line.push_back({*link, is_joined});
      }
      if (!lines.empty() && !joins(variables.board.wrap(), axis)) lines.erase(--lines.end());
      for (auto& [place, line] : lines) {
        if (!line.empty()) {
          constraints.add({std::move(line), some});
          continue;
        }
        // No tile can cross it. That is said at both ends, which a half turn exchanges.
        for (const std::uint32_t cell : {0U, variables.cells() - 1})
          constraints.add({{{cell, constraints.scores.number_of(Scores(pieces_))}}, some});
      }
    }
  }

 private:
  std::size_t pieces_;
};

}  // namespace

void add_line_rules(const TilingProblem& problem, const Pieces& pieces, RuleList& rules) {
  const Board& board = problem.board;
  if (!problem.rules.tatami && !problem.rules.fault_free) return;
  const std::string_view name = problem.rules.tatami ? "tatami" : "fault-free";
  if (are_symbols(pieces)) bad_input("--rule {} is for tiles, not for symbols or Wang tiles", name);
  if (board.grid() != Grid::square || board.cell_names() != nullptr)
    bad_input("--rule {} is for boards of squares", name);
  if (problem.rules.tatami) {
    if (!board.is_flat()) bad_input("--rule tatami is for flat boards");
    rules.push_back(std::make_shared<Tatami>(pieces));
  }
  if (!problem.rules.fault_free) return;
  if (is_twisted(board.wrap()))
    bad_input("--rule fault-free does not go with a twisted seam, which joins unlike lines");
  if (!all_connected(pieces, Grid::square))
    bad_input("--rule fault-free is for tiles that are all in one piece");
  rules.push_back(std::make_shared<FaultFree>(pieces.size()));
}

}  // namespace tilecount::rules
