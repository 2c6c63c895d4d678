#include "draw/wang_pictures.hpp"

#include <map>

#include "draw/canvas.hpp"
#include "draw/owners.hpp"
#include "runtime/fail.hpp"
#include "runtime/numbered.hpp"

namespace tilecount {
namespace {

Scene legend_of(const Numbered<std::string>& colours) {
  constexpr std::size_t most_entries = 120;
  constexpr std::size_t in_a_row = 6;
  Scene all;
  for (std::size_t first = 0; first < colours.size() && colours.size() <= most_entries;
       first += in_a_row) {
    Scene row;
    for (std::size_t i = first; i < std::min<std::size_t>(first + in_a_row, colours.size()); ++i) {
      row.append_right(swatch_of({Cell{}}, lattice_of(Grid::square), nth_colour(i)), 16);
      row.append_right(text_scene(colours[i]), 6);
    }
    all.append_below(std::move(row), 8);
  }
  return all;
}

}  // namespace

std::string draw_wang_tilings(const TilingProblem& problem, std::span<const Tiling> tilings,
                              ImageFormat format) {
  require_few_ways(tilings.size());
  Numbered<std::string> colours;
  std::map<std::string_view, std::array<std::uint32_t, 4>> sides_of;
  for (const Tile& tile : problem.tiles) {
    for (std::size_t side = 0; side < 4; ++side)
      sides_of[tile.name][side] = colours.number_of(tile.colours[side]);
  }
  const Canvas canvas = Canvas::for_board(problem.board, tilings.size());
  constexpr std::array<Point, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  std::vector<Scene> scenes;
  for (const Tiling& tiling : tilings) {
    const Owners fits_the_board(problem.board, tiling);
    std::vector<Loops> triangles(colours.size());
    Loops squares;
    for (const PlacedTile& tile : tiling) {
      const auto sides = sides_of.find(tile.tile);
      if (sides == sides_of.end()) bad_input("the problem has no Wang tile {}", tile.tile);
      const Point origin = canvas.pixels * canvas.lattice.origin_of(tile.cells.at(0));
      for (std::size_t side = 0; side < 4; ++side) {
        triangles[sides->second[side]].push_back({origin + canvas.pixels * corners[side],
                                                  origin + canvas.pixels * corners[(side + 1) % 4],
                                                  canvas.centre_of(tile.cells[0])});
      }
      squares.push_back(rectangle(origin, {canvas.pixels, canvas.pixels}));
    }
    Scene& scene = scenes.emplace_back();
    for (std::size_t colour = 0; colour < triangles.size(); ++colour)
      scene.add({nth_colour(colour)}, triangles[colour]);
    if (canvas.has_lines())
      scene.add({.line = ink_colour, .width = canvas.line_width() / 2}, squares);
  }
  Scene scene = side_by_side(std::move(scenes));
  scene.append_below(legend_of(colours), 16);
  return encode(std::move(scene), format);
}

}  // namespace tilecount
