// Pictures of lines. Each cell draws its own half of an edge, so one that crosses a seam shows at
// both sides of the board. An edge to another layer is a ring, and one to the next layer a disc
// too.

#include "draw/canvas.hpp"
#include "draw/heat_maps.hpp"
#include "draw/lines.hpp"
#include "draw/owners.hpp"

namespace tilecount {
namespace {

constexpr Colour line_colour = 0x0072B2;

using Strokes = std::map<Colour, std::vector<HalfEdge>>;

Scene floor_of(std::span<const Cell> layer, const Canvas& canvas) {
  if (canvas.lattice.grid == Grid::ball) {
    Scene balls;
    for (const Cell& cell : layer)
      balls.add_beside({bare_colour}, {circle(canvas.centre_of(cell), 0.45 * canvas.pixels)});
    return balls;
  }
  const bool has_three_colours = canvas.lattice.grid == Grid::hexagon;
  return canvas.painted(layer, [&](const Cell& cell) {
    const std::int64_t shade = has_three_colours             ? (2 * cell.row + cell.column) % 3
                               : canvas.lattice.period() > 1 ? cell.column % 2
                                                             : (cell.row + cell.column) % 2;
    return canvas.has_lines() ? blend(white, bare_colour, 0.3 + 0.35 * static_cast<double>(shade))
                              : white;
  });
}

Scene picture_of(const TilingProblem& problem, const Strokes& strokes, const Canvas& canvas) {
  const double thickness = canvas.pixels * (canvas.lattice.joins_by_sides ? 0.26 : 0.12) /
                           std::sqrt(canvas.lattice.period());
  return layer_by_layer(problem.board, [&](std::span<const Cell> layer) {
    Scene scene = floor_of(layer, canvas);
    Scene above;
    for (const auto& [colour, halves] : strokes) {
      Loops segments;
      for (const auto& [from, step, crosses_seam] : halves) {
        if (from.layer != layer.front().layer) continue;
        const Point centre = canvas.centre_of(from);
        const Point way = canvas.centre_of(from + step) - centre;
        if (step.layer == 0 || canvas.lattice.grid == Grid::ball)
          segments.push_back({centre, centre + (crosses_seam ? 0.7 : 0.5) * way});
        if (step.layer > 0) above.add({colour}, {circle(centre, 0.2 * canvas.pixels)});
        if (step.layer < 0)
          above.add({.line = colour, .width = thickness / 3},
                    {circle(centre, 0.33 * canvas.pixels)});
      }
      scene.add({.line = colour, .width = thickness}, segments);
    }
    std::ranges::move(above.paths, std::back_inserter(scene.paths));
    for (const Cell& end : problem.lines.value().ends) {
      if (end.layer == layer.front().layer)
        scene.add({mark_colour},
                  {circle(canvas.centre_of(end), 0.6 * thickness + 0.05 * canvas.pixels)});
    }
    return scene;
  });
}

// A line needs room beside it.
Canvas canvas_for(const Board& board, std::size_t pictures) {
  const Owners fits_a_picture(board, {});
  const Canvas usual = Canvas::for_board(board, pictures);
  return {usual.lattice, std::max(usual.pixels, 4.0)};
}

}  // namespace

std::string draw_lines(const TilingProblem& problem, std::span<const Tiling> ways,
                       ImageFormat format) {
  require_few_ways(ways.size());
  std::vector<Scene> scenes;
  for (const Tiling& edges : ways) {
    const Canvas canvas = canvas_for(problem.board, ways.size());
    Strokes strokes;
    for (const PlacedTile& edge : edges)
      std::ranges::copy(halves_of(edge, problem.board), std::back_inserter(strokes[line_colour]));
    scenes.push_back(picture_of(problem, strokes, canvas));
  }
  return encode(side_by_side(std::move(scenes)), format);
}

Scene bare_board_for_lines(const TilingProblem& problem) {
  return picture_of(problem, {}, canvas_for(problem.board, 1));
}

std::string draw_line_odds(const TilingProblem& problem, const Odds& odds, ImageFormat format) {
  const Canvas canvas = canvas_for(problem.board, 1);
  HeatScale scale;
  for (const Chance& chance : odds.chances) scale.include(chance.probability);
  Strokes strokes;
  for (const Chance& chance : odds.chances) {
    std::ranges::copy(halves_of(chance, problem.board),
                      std::back_inserter(strokes[scale.colour_of(chance.probability)]));
  }
  Scene scene = picture_of(problem, strokes, canvas);
  scene.append_below(scale.legend("chance that the edge is taken"), 16);
  return encode(std::move(scene), format);
}

}  // namespace tilecount
