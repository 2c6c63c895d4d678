// The grids. Triangles and hexagons are held sheared, so that a shift of the grid is a shift of
// rows and columns, and a parallelogram is a box. A new grid is one more entry here.

#include "lattice/lattice.hpp"

#include <algorithm>
#include <numbers>

namespace tilecount {
namespace {

constexpr double row_height = std::numbers::sqrt3 / 2;
constexpr std::array<Cell, 2> layer_steps{{{0, 0, 1}, {0, 0, -1}}};

Lattice::Kind polygon(std::vector<Point> corners, const std::vector<Cell>& sides, char mark = '.') {
  Lattice::Kind kind{std::move(corners), sides, sides, mark};
  kind.steps.insert(kind.steps.end(), layer_steps.begin(), layer_steps.end());
  return kind;
}

Lattice squares() {
  return {Grid::square,
          "square",
          "squares",
          {polygon({{1, 0}, {1, 1}, {0, 1}, {0, 0}}, {{0, 1}, {1, 0}, {0, -1}, {-1, 0}})},
          turns_of_a_cube()};
}

// The turns are about the upper left corner of the first cell.
Lattice triangles() {
  const std::vector<Cell> unmoved{{0, 0}, {0, 1}};
  return {
      Grid::triangle,
      "triangle",
      "triangles",
      {polygon({{1, 0}, {0.5, row_height}, {0, 0}}, {{0, 1}, {0, -1}, {-1, 1}}, 'v'),
       polygon({{1, 0}, {1.5, row_height}, {0.5, row_height}}, {{0, 1}, {1, -1}, {0, -1}}, '^')},
      group_of({{{{{-1, 2}, {0, 2}, {0, 0, 1}}}, {{-1, 1}, {-1, 2}}},
                {{{{1, -2}, {1, 0}, {0, 0, 1}}}, {{0, -1}, {1, -2}}},
                {{{{1, 0}, {0, 2}, {0, 0, -1}}}, unmoved}}),
      {0.5, row_height}};
}

Lattice hexagons() {
  constexpr double radius = std::numbers::inv_sqrt3;
  constexpr double half = radius / 2;
  return {
      Grid::hexagon,
      "hexagon",
      "hexagons",
      {polygon({{0.5, -half}, {0.5, half}, {0, radius}, {-0.5, half}, {-0.5, -half}, {0, -radius}},
               {{0, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}})},
      group_of({{{{{-1, 1}, {0, 1}, {0, 0, 1}}}},
                {{{{1, -1}, {1, 0}, {0, 0, 1}}}},
                {{{{1, 0}, {0, 1}, {0, 0, -1}}}}}),
      {0.5, row_height}};
}

// Squares with other neighbours: these steps in all their images.
Lattice squares_with(Grid grid, std::string_view name, std::string_view cells,
                     std::vector<Turn> turns, const std::vector<Cell>& steps) {
  Lattice lattice{grid, name, cells, squares().kinds, std::move(turns)};
  lattice.joins_by_sides = false;
  std::vector<Cell>& all = lattice.kinds.front().steps = {};
  for (const Cell& step : steps) {
    for (const Turn& turn : lattice.turns) {
      if (std::ranges::count(all, turn(step)) == 0) all.push_back(turn(step));
    }
  }
  return lattice;
}

Lattice chessboard(Grid grid, std::string_view piece, std::vector<Cell> moves) {
  std::vector<Turn> turns = turns_of_a_cube();
  std::erase_if(turns, [](const Turn& turn) { return !turn.keeps_slices(2); });
  moves.push_back(layer_steps.front());
  Lattice lattice = squares_with(grid, piece, "squares", std::move(turns), moves);
  lattice.tiles.reset();
  return lattice;
}

// The face-centred cubic lattice, which has the symmetries of a cube.
Lattice balls() {
  Lattice lattice = squares_with(Grid::ball, "ball", "balls",
                                 group_of({{{{{-1, 0}, {0, 1}, {-1, 0, 1}}}},
                                           {{{{0, -1}, {1, 0}, {0, -1, 1}}}},
                                           {{{{0, -1, 1}, {1, 0, -1}, {1, 0}}}}}),
                                 {{0, 1}});
  lattice.layer_step = {0.5, 0.5};
  lattice.tiles = Grid::square;
  return lattice;
}

}  // namespace

std::span<const Lattice> all_lattices() {
  static const std::array all{squares(),
                              triangles(),
                              hexagons(),
                              chessboard(Grid::king, "king", {{0, 1}, {1, 1}}),
                              chessboard(Grid::knight, "knight", {{1, 2}}),
                              balls()};
  return all;
}

const Turn& Lattice::upside_down() const {
  return *std::ranges::find_if(turns, [](const Turn& turn) {
    return turn.keeps_layers() && turn.axes[1].column > 0 && turn.axes[1].row == 0 &&
           turn.mirrors();
  });
}

std::vector<Cell> Lattice::in_units(std::vector<Cell> positions) const {
  if (period() == 1) return positions;
  for (Cell& cell : positions) cell = in_units(cell);
  return positions;
}

Point Lattice::origin_of(const Cell& cell) const {
  return Point{static_cast<double>(in_units(cell).column), 0} +
         static_cast<double>(cell.row) * row_step + static_cast<double>(cell.layer) * layer_step;
}

Point Lattice::centre_of(const Cell& cell) const {
  const std::vector<Point>& corners = kind_of(cell).corners;
  Point centre = origin_of(cell);
  for (const Point& corner : corners)
    centre = centre + 1 / static_cast<double>(corners.size()) * corner;
  return centre;
}

}  // namespace tilecount
