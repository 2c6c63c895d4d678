// Dissections into rectangles or bars of every size, told by their walls. A sweep need not know how
// large an open rectangle is: the walls make rectangles just if they form no L at any corner, and
// bars just if no cell is joined both along and across. That takes one bit for each wall.

#include "model/rules/walls.hpp"

#include <map>

#include "model/rules/rule.hpp"
#include "model/tile_sets.hpp"

namespace tilecount::rules {
namespace {

void add_all_links(Variables& variables) {
  for (const Cell& position : variables.positions) {
    for (const Cell& step : {north, west}) variables.link(position, position + step);
  }
}

class Walls final : public Rule {
 public:
  explicit Walls(const Pieces& pieces)
      : are_bars_(pieces.front().kind == Tile::Kind::bars), counts_corners_(pieces.size() > 1) {}

  void constrain(Variables& variables, Constraints& constraints) const override {
    add_all_links(variables);
    // Joins score 1 in one direction and 3 in the other, so a total tells how many each has.
    const std::array by_direction{constraints.scores.number_of({0, 1}),
                                  constraints.scores.number_of({0, 3})};
    const auto add = [&](std::vector<Term> terms, std::initializer_list<std::array<Cell, 2>> links,
                         const Allowed& allowed) {
      for (const auto& [one, other] : links) {
        if (const auto link = variables.find_link(one, other))
          terms.push_back({*link, by_direction[one.row == other.row ? 0 : 1]});
      }
      if (!terms.empty()) constraints.add({terms, constraints.allowed.number_of(allowed)});
    };
    const Allowed one_direction{{0, 3}, {6, 6}};
    const Allowed no_bend = all_but({1 + 3, 2 + 3, 1 + 6});
    // The first piece scores 5, so it needs no join, and the other some.
    const Allowed first_just_if_no_join{{1, 5}};
    for (std::uint32_t cell = 0; cell < variables.cells(); ++cell) {
      const Cell at = variables.positions[cell];
      if (are_bars_) {
        add({}, {{at, at + north}, {at, at + east}, {at, at + south}, {at, at + west}},
            one_direction);
      }
      // The corner at its lower right, and the one that a hole on its left would leave out.
      for (const Cell& first : {at, at + west}) {
        if (are_bars_ || (first != at && variables.at(first))) continue;
        const Cell last = first + east + south;
        add({},
            {{first, first + east},
             {first, first + south},
             {last, last + west},
             {last, last + north}},
            no_bend);
      }
      // The first piece lies on just the cells that have walls above and on the left.
      if (counts_corners_) {
        add({{cell, constraints.scores.number_of({5, 0})}}, {{at, at + north}, {at, at + west}},
            first_just_if_no_join);
      }
    }
    for (const std::size_t axis : {0U, 1U}) cut_each_ring(axis, variables, constraints);
  }

  [[nodiscard]] bool is_kept_by(const Symmetry& symmetry) const override {
    return !counts_corners_ || symmetry.turn == Turn();
  }
  [[nodiscard]] std::uint32_t link_letters() const override { return 2; }

 private:
  // A row that goes round a cylinder needs a wall, or its rectangle would have no ends.
  static void cut_each_ring(std::size_t axis, const Variables& variables,
                            Constraints& constraints) {
    if (!joins(variables.board.wrap(), axis)) return;
    std::map<std::int64_t, std::vector<Term>> rings;
    for (const Cell& at : variables.positions) {
      if (const auto link = variables.find_link(at, at + (axis == 0 ? south : east)))
        rings[coordinate_of(at, 1 - axis)].push_back({*link, constraints.scores.number_of({1, 0})});
    }
    for (auto& [place, ring] : rings) {
      if (ring.size() == side_of(variables.board.extent(), axis))
        constraints.add({std::move(ring), constraints.allowed.number_of(all_but({0}))});
    }
  }

  bool are_bars_;
  bool counts_corners_;
};

}  // namespace

void add_wall_rules(const TilingProblem&, const Pieces& pieces, RuleList& rules) {
  if (are_walls(pieces)) rules.push_back(std::make_shared<Walls>(pieces));
}

WallReader::WallReader(const TilingProblem& problem)
    : variables_(problem.board), are_fixed_(problem.moves == Moves::fixed) {
  add_all_links(variables_);
}

Tiling WallReader::tiling_of(const Cover& cover, const Choices& choices) const {
  std::vector<bool> is_joined(variables_.cells() + variables_.links.size());
  for (const std::uint32_t index : choices) {
    const Placement& placement = cover.placements[index];
    const std::uint32_t variable = cover.cells_of(placement).front();
    if (variable < is_joined.size())
      is_joined[variable] = placement.orientation == Variables::joined;
  }
  const auto length_from = [&](Cell at, const Cell& step) {
    std::int64_t length = 1;
    for (;; ++length, at = at + step) {
      const std::optional<std::uint32_t> link = variables_.find_link(at, at + step);
      if (!link || !is_joined[*link]) return length;
    }
  };
  Tiling tiling;
  for (const Cell& corner : variables_.positions) {
    if (length_from(corner, north) > 1 || length_from(corner, west) > 1) continue;
    const std::int64_t rows = length_from(corner, south);
    const std::int64_t columns = length_from(corner, east);
    PlacedTile& tile =
        tiling.emplace_back(PlacedTile{rectangle_name(rows, columns, are_fixed_), {}});
    for (std::int64_t i = 0; i < rows * columns; ++i) {
      const Cell cell = corner + Cell{i / columns, i % columns};
      tile.cells.push_back(fold(cell, variables_.board).cell);
      if (variables_.board.wrap() != Wrap::none) tile.unwrapped.push_back(cell);
    }
  }
  std::ranges::sort(tiling, {},
                    [](const PlacedTile& tile) { return std::ranges::min(tile.cells); });
  return tiling;
}

}  // namespace tilecount::rules
