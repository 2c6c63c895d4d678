#include "lattice/turn.hpp"

#include <algorithm>

namespace tilecount {

Cell Turn::operator()(const Cell& cell) const {
  const std::int64_t unit = period() == 1 ? cell.column : floor_divide(cell.column, period());
  return first_cells[static_cast<std::size_t>(cell.column - unit * period())] + cell.row * axes[0] +
         unit * axes[1] + cell.layer * axes[2];
}

Turn Turn::after(const Turn& first) const {
  Turn both = first;
  for (Cell& step : both.axes) step = (*this)(step)-first_cells.front();
  for (Cell& cell : both.first_cells) cell = (*this)(cell);
  return both;
}

// By the sign of the determinant.
bool Turn::mirrors() const {
  const auto& [a, b, c] = axes;
  return a.row * (b.column * c.layer - b.layer * c.column) -
             a.column * (b.row * c.layer - b.layer * c.row) +
             a.layer * (b.row * c.column - b.column * c.row) <
         0;
}

bool Turn::keeps_slices(std::size_t axis) const {
  return coordinate_of(axes[(axis + 1) % 3], axis) == 0 &&
         coordinate_of(axes[(axis + 2) % 3], axis) == 0;
}

std::vector<Turn> turns_of_a_cube() {
  std::vector<Turn> turns;
  std::array<std::size_t, 3> source{0, 1, 2};
  do {
    for (unsigned flips = 0; flips < 8; ++flips) {
      Turn& turn = turns.emplace_back(Turn{.axes = {}});
      turn.axes[source[0]].row = (flips & 2) != 0 ? -1 : 1;
      turn.axes[source[1]].column = (flips & 1) != 0 ? -1 : 1;
      turn.axes[source[2]].layer = (flips & 4) != 0 ? -1 : 1;
    }
  } while (std::next_permutation(source.begin(), source.end()));
  return turns;
}

std::vector<Turn> group_of(const std::vector<Turn>& generators) {
  std::vector<Turn> group{generators.front().after(generators.front())};
  for (std::size_t next = 0; next < group.size(); ++next) {
    for (const Turn& generator : generators) {
      Turn product = generator.after(group[next]);
      if (std::ranges::count(group, product) == 0) group.push_back(std::move(product));
    }
  }
  return group;
}

}  // namespace tilecount
