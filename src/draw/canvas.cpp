// Cells as polygons, on any grid. An outline is found by walking along the sides that face
// outwards: at the end of one, turn through the cells around that corner until the next is met.

#include "draw/canvas.hpp"

#include <fmt/format.h>

#include "lattice/cell_index.hpp"

namespace tilecount {
namespace {

bool is_straight(Point a, Point b, Point c) {
  return std::abs((b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x)) < 1e-3;
}

Loop without_straight_corners(const Loop& loop) {
  Loop kept;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    if (!is_straight(loop[(i + loop.size() - 1) % loop.size()], loop[i],
                     loop[(i + 1) % loop.size()]))
      kept.push_back(loop[i]);
  }
  return kept;
}

}  // namespace

Canvas Canvas::for_board(const Board& board, std::size_t pictures, double most_pixels) {
  const Extent units = lattice_of(board).in_units(board.extent());
  const double across = std::sqrt(static_cast<double>(pictures * units.layers)) *
                        static_cast<double>(std::max(units.rows, units.columns));
  const double least = std::min(units.rows, units.columns) <= 30
                           ? 6
                           : static_cast<double>(lattice_of(board).period());
  return {lattice_of(board),
          std::clamp(std::floor(1200 / std::max(across, 1.0)), least, most_pixels)};
}

Loops Canvas::outline_of(std::span<const Cell> cells) const {
  const auto find = [&](const Cell& cell) {
    const auto found = std::ranges::lower_bound(cells, cell);
    return found != cells.end() && *found == cell ? static_cast<std::size_t>(found - cells.begin())
                                                  : cells.size();
  };
  Loops loops;
  std::vector<unsigned> walked(cells.size());  // a bit for each side
  for (std::size_t start = 0; start < cells.size(); ++start) {
    for (std::size_t first = 0; first < lattice.kind_of(cells[start]).sides.size(); ++first) {
      if ((walked[start] >> first & 1) != 0 ||
          find(cells[start] + lattice.kind_of(cells[start]).sides[first]) < cells.size())
        continue;
      Loop loop;
      for (std::size_t at = start, side = first; (walked[at] >> side & 1) == 0;) {
        walked[at] |= 1U << side;
        const Lattice::Kind& kind = lattice.kind_of(cells[at]);
        if (const std::size_t next = find(cells[at] + kind.sides[side]); next < cells.size()) {
          const std::vector<Cell>& sides = lattice.kind_of(cells[next]).sides;
          side = static_cast<std::size_t>(std::ranges::find(sides, -1 * kind.sides[side]) -
                                          sides.begin());
          at = next;
        } else {
          loop.push_back(pixels * (lattice.origin_of(cells[at]) + kind.corners[side]));
        }
        side = (side + 1) % kind.sides.size();
      }
      loops.push_back(without_straight_corners(loop));
    }
  }
  return loops;
}

// Cells of one colour that lie side by side make one polygon.
Scene Canvas::painted(std::span<const Cell> cells,
                      const std::function<Colour(const Cell&)>& paint) const {
  std::map<Colour, std::vector<std::span<const Cell>>> runs;
  for (std::size_t begin = 0, end = 0; begin < cells.size(); begin = end) {
    const Colour colour = paint(cells[end++]);
    while (end < cells.size() && cells[end] == cells[end - 1] + Cell{0, 1} &&
           paint(cells[end]) == colour)
      ++end;
    runs[colour].push_back(cells.subspan(begin, end - begin));
  }
  Scene scene;
  for (const auto& [colour, alike] : runs) {
    // A line of its own colour hides the cracks that smoothing leaves.
    const Style style{colour, has_lines() ? std::optional(colour) : std::nullopt, 0.6};
    for (const std::span<const Cell> run : alike) scene.add_beside(style, outline_of(run));
  }
  if (has_lines()) scene.add({.line = ink_colour, .width = line_width()}, outline_of(cells));
  return scene;
}

void Canvas::add_tile(Scene& scene, std::span<const Cell> cells, Colour fill, Colour line) const {
  if (lattice.joins_by_sides)
    return scene.add_beside({fill, line, line_width()}, outline_of(cells));
  Loops bars;
  Loops discs;
  for (const Cell& cell : cells) {
    discs.push_back(circle(centre_of(cell), pixels * (lattice.grid == Grid::ball ? 0.42 : 0.24)));
    for (const Cell& step : lattice.kind_of(cell).steps) {
      if (step > Cell{} && std::ranges::binary_search(cells, cell + step))
        bars.push_back({centre_of(cell), centre_of(cell + step)});
    }
  }
  const double thickness = pixels * (lattice.grid == Grid::ball ? 0.3 : 0.13);
  scene.add({.line = line, .width = thickness + line_width()}, bars);
  scene.add({fill, line, line_width() / 2}, discs);
  scene.add({.line = fill, .width = thickness}, bars);
}

std::vector<std::span<const Cell>> layers_of(std::span<const Cell> cells) {
  std::vector<std::span<const Cell>> layers;
  for (; !cells.empty(); cells = cells.subspan(layers.back().size()))
    layers.emplace_back(cells.begin(),
                        std::ranges::upper_bound(cells, cells[0].layer, {}, &Cell::layer));
  return layers;
}

Scene layer_by_layer(const Board& board,
                     const std::function<Scene(std::span<const Cell>)>& draw_layer) {
  const std::vector<Cell> cells = CellIndex(board).cells();
  std::vector<Scene> scenes;
  Scene frame;
  const std::vector<std::span<const Cell>> layers = layers_of(cells);
  for (const std::span<const Cell> layer : layers) {
    frame.include(scenes.emplace_back(draw_layer(layer)).low);
    frame.include(scenes.back().high);
  }
  for (std::size_t i = 0; i < layers.size() && !board.is_flat(); ++i) {
    scenes[i].include(frame.low);  // so that the layers line up
    scenes[i] =
        under_title(fmt::format("layer {}", layers[i].front().layer + 1), std::move(scenes[i]));
  }
  const bool in_one_row = scenes.size() <= 5;
  return side_by_side(std::move(scenes), in_one_row);
}

Scene swatch_of(Shape shape, const Lattice& lattice, Colour colour) {
  for (const Shape& image : orientations(shape, lattice.grid, Moves::rotate, false)) {
    if (extent_of(image).layers < extent_of(shape).layers) shape = image;
  }
  Scene centres;
  for (const Cell& cell : shape) centres.include(lattice.centre_of(cell));
  const double across = std::max(centres.size().x, centres.size().y) + 1;
  const Canvas canvas{lattice, std::min(12.0, 36 / across)};
  Scene scene;
  for (const std::span<const Cell> layer : layers_of(shape)) {
    Scene part;
    canvas.add_tile(part, layer, colour);
    scene.append_right(std::move(part), 2);
  }
  return scene;
}

}  // namespace tilecount
