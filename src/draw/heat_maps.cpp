#include "draw/heat_maps.hpp"

#include <fmt/format.h>

#include "draw/canvas.hpp"
#include "draw/lines.hpp"
#include "draw/owners.hpp"
#include "lattice/cell_index.hpp"
#include "runtime/fail.hpp"

namespace tilecount {

void HeatScale::include(double value) {
  least_ = std::min(least_, value);
  most_ = std::max(most_, value);
}

std::pair<double, double> HeatScale::range() const {
  return most_ - least_ < 1e-7 ? std::pair(0.0, 1.0) : std::pair(least_, most_);
}

Colour HeatScale::colour_of(double value) const {
  const auto [least, most] = range();
  return heat((value - least) / (most - least));
}

Scene HeatScale::legend(std::string_view caption) const {
  constexpr int length = 240;
  constexpr double height = 12;
  const auto [least, most] = range();
  Scene scene;
  for (int x = 0; x < length; x += 2)
    scene.add({heat(x / (length - 2.0))},
              {rectangle({1.0 * x, 0}, {std::min(4.0, 1.0 * length - x), height})});
  scene.add({.line = ink_colour, .width = 0.6}, {rectangle({}, {length, height})});
  const int digits = 2 - static_cast<int>(std::ceil(std::log10(most - least)));
  const int steps = digits > 3 ? 2 : 4;
  for (int step = 0; step <= steps; ++step) {
    const double share = 1.0 * step / steps;
    scene.add({.line = ink_colour, .width = 0.6},
              {{{share * length, height}, {share * length, height + 3}}});
    scene.add({{share * length, height + 12},
               fmt::format("{:.{}f}", std::lerp(least, most, share), std::max(digits, 0)),
               true,
               11});
  }
  scene.append_below(text_scene(caption), 4);
  return scene;
}

std::string draw(const TilingProblem& problem, const Odds& odds, ImageFormat format) {
  return problem.lines ? draw_line_odds(problem, odds, format) : draw(problem.board, odds, format);
}

std::string draw(const Board& board, const Odds& odds, ImageFormat format) {
  const Owners fits_a_picture(board, {});
  const Lattice& lattice = lattice_of(board);
  const CellIndex index(board);
  const auto number_of = [&](const Cell& cell) {
    if (const std::optional<std::uint32_t> number = index.find(cell)) return *number;
    bad_input("the odds do not fit the board");
  };
  const bool has_one_tile = std::ranges::all_of(
      odds.chances, [&](const Chance& each) { return each.tile == odds.chances[0].tile; });
  struct Panel {
    Shape shape;
    std::vector<double> sums;
  };
  std::map<std::pair<std::string, Shape>, Panel> panels;
  for (const Chance& chance : odds.chances) {
    Panel& panel = panels[{chance.tile, has_one_tile ? shape_of(chance, lattice) : Shape()}];
    if (panel.sums.empty())
      panel = {shape_of(chance, lattice), std::vector<double>(board.area().get_ui())};
    for (const Cell& cell : chance.cells) panel.sums[number_of(cell)] += chance.probability;
  }
  HeatScale scale;
  for (const auto& [kind, panel] : panels) {
    for (const double sum : panel.sums) scale.include(sum);
  }
  const Canvas canvas = Canvas::for_board(board, panels.size(), 28);
  std::vector<Scene> titles;
  double title_height = 0;
  for (const auto& [kind, panel] : panels) {
    titles.push_back(text_scene(kind.first));
    titles.back().append_right(swatch_of(panel.shape, lattice, bare_colour), 4);
    title_height = std::max(title_height, titles.back().size().y);
  }
  std::vector<Scene> scenes;
  for (const auto& entry : panels) {
    const auto paint = [&](const Cell& cell) {
      return scale.colour_of(entry.second.sums[number_of(cell)]);
    };
    Scene scene = std::move(titles[scenes.size()]);
    scene.append_below(
        layer_by_layer(board,
                       [&](std::span<const Cell> layer) { return canvas.painted(layer, paint); }),
        6 + title_height - scene.size().y);
    scenes.push_back(std::move(scene));
  }
  const bool in_one_row =
      scenes.size() <= 3 && board.is_flat() && board.extent().columns <= 4 * board.extent().rows;
  Scene scene = side_by_side(std::move(scenes), in_one_row);
  scene.append_below(scale.legend("chance that it covers the cell"), 16);
  return encode(std::move(scene), format);
}

}  // namespace tilecount
