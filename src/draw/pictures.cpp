#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "draw/owners.hpp"
#include "draw/scene.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

using Paint = std::function<Colour(const Cell&)>;

int cell_pixels(const Cell& size, std::size_t panels, int most = 32) {
  const double across =
      std::sqrt(static_cast<double>(panels * static_cast<std::size_t>(size.layer))) *
      static_cast<double>(std::max<std::int64_t>({size.row, size.column, 1}));
  const int least = std::min(size.row, size.column) <= 30 ? 6 : 1;
  return std::clamp(static_cast<int>(1200 / std::max(across, 1.0)), least, most);
}

// Cells of one colour that lie side by side make one box. White ones make none.
void paint_cells(Scene& scene, const Cell& size, std::int64_t layer, int pixels,
                 const Paint& paint) {
  std::vector<Scene::Box> boxes;
  for (int row = 0; row < size.row; ++row) {
    for (int column = 0; column < size.column; ++column) {
      const Colour colour = paint({row, column, layer});
      if (column == 0 || boxes.back().colour != colour)
        boxes.push_back({column * pixels, row * pixels, 0, pixels, colour});
      boxes.back().width += pixels;
    }
  }
  std::erase_if(boxes, [](const Scene::Box& box) { return box.colour == white; });
  std::ranges::stable_sort(boxes, {}, &Scene::Box::colour);
  scene.place({static_cast<int>(size.column) * pixels, static_cast<int>(size.row) * pixels,
               std::move(boxes)},
              0, 0);
}

// A line wherever two neighbours have different owners.
void outline(Scene& scene, const Owners& owners, std::int64_t layer, int pixels) {
  const int thickness = pixels >= 16 ? 2 : 1;
  for (int row = 0; row <= owners.size().row; ++row) {
    for (int column = 0; column <= owners.size().column; ++column) {
      const std::uint32_t owner = owners[{row, column, layer}];
      if (owner != owners[{row - 1, column, layer}]) {
        scene.add({column * pixels, row * pixels, pixels + thickness, thickness, ink_colour});
      }
      if (owner != owners[{row, column - 1, layer}]) {
        scene.add({column * pixels, row * pixels, thickness, pixels + thickness, ink_colour});
      }
    }
  }
}

Scene board_scene(const Owners& owners, int pixels, const Paint& paint) {
  std::vector<Scene> layers;
  for (std::int64_t layer = 0; layer < owners.size().layer; ++layer) {
    Scene scene;
    paint_cells(scene, owners.size(), layer, pixels, [&](const Cell& cell) {
      return owners[cell] == Owners::blocked ? white : paint(cell);
    });
    if (pixels >= 6) outline(scene, owners, layer, pixels);
    layers.push_back(owners.size().layer > 1
                         ? under_title(fmt::format("layer {}", layer + 1), scene)
                         : std::move(scene));
  }
  return side_by_side(layers, layers.size() <= 6);
}

Cell size_of(const FillingProblem& problem) {
  return {static_cast<std::int64_t>(problem.rows()), static_cast<std::int64_t>(problem.columns()),
          1};
}

std::vector<std::uint64_t> numbers_of(std::uint64_t clue) { return {clue}; }
std::vector<std::uint64_t> numbers_of(const std::vector<std::uint64_t>& clue) {
  return clue.empty() ? std::vector<std::uint64_t>{0} : clue;
}

// Rules between the cells, and the clues in the margins. A grid too large for those gets neither.
Scene clue_scene(const FillingProblem& problem, const std::function<void(Scene&, int)>& paint) {
  const Cell size = size_of(problem);
  const bool has_clues = std::max(size.row, size.column) <= 200;
  const int pixels =
      has_clues ? (std::max(size.row, size.column) < 100 ? 20 : 26) : cell_pixels(size, 1);
  Scene grid;
  paint(grid, pixels);
  if (!has_clues) return grid;
  const auto rule = [](int line, std::int64_t lines) {
    return line % 5 == 0 || line == lines ? 0x777777 : rule_colour;
  };
  for (int row = 0; row <= size.row; ++row)
    grid.add({0, row * pixels, static_cast<int>(size.column) * pixels + 1, 1, rule(row, size.row)});
  for (int column = 0; column <= size.column; ++column)
    grid.add(
        {column * pixels, 0, 1, static_cast<int>(size.row) * pixels, rule(column, size.column)});

  std::vector<Scene::Label> labels;  // relative to the grid's corner
  const auto add_clues = [&](const auto& lines, bool are_rows) {
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::vector<std::uint64_t> numbers = numbers_of(lines[line]);
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::string digits = std::to_string(numbers[i]);
        const int along = static_cast<int>(line) * pixels;
        const int back = -static_cast<int>(numbers.size() - i) * pixels;
        labels.push_back({(are_rows ? back : along) +
                              (pixels - Scene::letter_width * static_cast<int>(digits.size())) / 2,
                          (are_rows ? along : back) + (pixels - Scene::line_height) / 2, digits});
      }
    }
  };
  std::visit(
      [&](const auto& clues) { add_clues(clues.rows, true), add_clues(clues.columns, false); },
      problem.clues);
  Cell corner;
  for (const Scene::Label& label : labels)
    corner = {std::max<std::int64_t>(corner.row, -label.y),
              std::max<std::int64_t>(corner.column, -label.x)};
  Scene scene;
  grid.labels = std::move(labels);
  scene.place(grid, static_cast<int>(corner.column), static_cast<int>(corner.row));
  return scene;
}

Scene with_legend(Scene scene, std::string_view caption) {
  constexpr int length = 200;
  const int top = scene.height + Scene::line_height;
  for (int x = 0; x < length; x += 2) scene.add({x, top, 2, 12, heat(x / (length - 2.0))});
  scene.add_label(0, top + 14, "0");
  scene.add_label(length / 2 - 12, top + 14, "0.5");
  scene.add_label(length - Scene::letter_width, top + 14, "1");
  scene.add_label(0, top + 32, caption);
  return scene;
}

std::string drawn_shape(const PlacedTile& tile) {
  const Board shape = Board::from_cells(shape_of(tile));
  std::string text = to_text(shape, std::vector<Cell>());
  text.pop_back();
  for (char& mark : text) mark = mark == '\n' ? '/' : mark == '.' ? '#' : mark == '#' ? '.' : mark;
  return text;
}

void require_few(std::size_t ways) {
  if (ways <= most_ways_in_a_picture) return;
  past_limit("one picture shows at most {} ways; ask for fewer", most_ways_in_a_picture);
}

}  // namespace

std::string draw(const Board& board, std::span<const Tiling> tilings, ImageFormat format) {
  require_few(tilings.size());
  std::vector<Scene> scenes;
  for (const Tiling& tiling : tilings) {
    const Owners owners(board, tiling);
    const std::vector<Colour> colours = colours_of(tiling);
    scenes.push_back(
        board_scene(owners, cell_pixels(owners.size(), tilings.size()), [&](const Cell& cell) {
          return owners[cell] == Owners::bare ? bare_colour : colours[owners[cell]];
        }));
  }
  return encode(side_by_side(scenes), format);
}

std::string draw(const Board& board, const std::vector<Cell>& marked, ImageFormat format) {
  const Owners owners(board, {{"", marked}});
  const auto paint = [&](const Cell& cell) {
    return owners[cell] == Owners::bare ? bare_colour : mark_colour;
  };
  return encode(board_scene(owners, cell_pixels(owners.size(), 1), paint), format);
}

std::string draw(const FillingProblem& problem, std::span<const Filling> fillings,
                 const std::vector<Cell>& ambiguous, ImageFormat format) {
  require_few(fillings.size());
  std::vector<Scene> scenes;
  for (const Filling& filling : fillings) {
    scenes.push_back(clue_scene(problem, [&](Scene& scene, int pixels) {
      paint_cells(scene, size_of(problem), 0, pixels, [&](const Cell& cell) {
        return filling.at(static_cast<std::size_t>(cell.row))
                           .at(static_cast<std::size_t>(cell.column)) == '#'
                   ? ink_colour
                   : white;
      });
      const int inset = pixels * 3 / 10;
      for (const Cell& cell : ambiguous) {
        scene.add({static_cast<int>(cell.column) * pixels + inset,
                   static_cast<int>(cell.row) * pixels + inset, pixels - 2 * inset,
                   pixels - 2 * inset, mark_colour});
      }
    }));
  }
  Scene scene = under_title(problem.title, side_by_side(scenes));
  if (!ambiguous.empty()) {
    const int top = scene.height + 8;
    scene.add({0, top + 4, 8, 8, mark_colour});
    scene.add_label(14, top, "ambiguous");
  }
  return encode(scene, format);
}

std::string draw(const Board& board, const Odds& odds, ImageFormat format) {
  const Owners owners(board, {});
  const bool has_one_tile = std::ranges::all_of(
      odds.chances, [&](const Chance& each) { return each.tile == odds.chances[0].tile; });
  std::map<std::pair<std::string, Shape>, std::vector<const Chance*>> panels;
  for (const Chance& chance : odds.chances)
    panels[{chance.tile, has_one_tile ? shape_of(chance) : Shape()}].push_back(&chance);
  std::vector<Scene> scenes;
  for (const auto& [kind, chances] : panels) {
    std::map<Cell, double> sums;
    for (const Chance* chance : chances) {
      for (const Cell& cell : chance->cells) sums[cell] += chance->probability;
    }
    const Scene map = board_scene(owners, cell_pixels(owners.size(), panels.size(), 24),
                                  [&](const Cell& cell) { return heat(sums[cell]); });
    const bool shows_shape = has_one_tile && kind.second.size() <= 12;
    scenes.push_back(
        under_title(kind.first + (shows_shape ? " " + drawn_shape(*chances[0]) : ""), map));
  }
  return encode(with_legend(side_by_side(scenes), "chance that it covers the cell"), format);
}

std::string draw(const FillingProblem& problem, const Odds& odds, ImageFormat format) {
  const Scene map = clue_scene(problem, [&](Scene& scene, int pixels) {
    paint_cells(scene, size_of(problem), 0, pixels, [&](const Cell& cell) {
      return heat(
          odds.chances
              .at(static_cast<std::size_t>(cell.row * size_of(problem).column + cell.column))
              .probability);
    });
  });
  return encode(with_legend(under_title(problem.title, map), "chance that the cell is filled"),
                format);
}

}  // namespace tilecount
