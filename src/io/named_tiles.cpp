#include "io/named_tiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "io/text.hpp"
#include "lattice/shape.hpp"

namespace tilecount {
namespace {

/// '/' ends a row and '|' a layer.
struct Drawing {
  std::string_view name;
  std::string_view rows;
};

constexpr std::array<Drawing, 23> polyominoes{{
    {"monomino", "#"},     {"domino", "##"},      {"I3", "###"},         {"L3", "##/#."},
    {"I4", "####"},        {"O4", "##/##"},       {"T4", "###/.#."},     {"S4", ".##/##."},
    {"Z4", "##./.##"},     {"L4", "#./#./##"},    {"J4", ".#/.#/##"},    {"F5", ".##/##./.#."},
    {"I5", "#####"},       {"L5", "#./#./#./##"}, {"N5", ".#/.#/##/#."}, {"P5", "##/##/#."},
    {"T5", "###/.#./.#."}, {"U5", "#.#/###"},     {"V5", "#../#../###"}, {"W5", "#../##./.##"},
    {"X5", ".#./###/.#."}, {"Y5", ".#/##/.#/.#"}, {"Z5", "##./.#./.##"},
}};

// A and B are mirror images.
constexpr std::array<Drawing, 7> soma_pieces{{
    {"V", "##/#."},
    {"L", "#./#./##"},
    {"T", "###/.#."},
    {"Z", "##./.##"},
    {"P", "##/#.|#./.."},
    {"A", "##/#.|.#/.."},
    {"B", "##/#.|../#."},
}};

constexpr std::size_t smallest_set = 3;
constexpr std::array<std::string_view, 4> set_names{"tromino", "tetromino", "pentomino",
                                                    "hexomino"};

Tile to_tile(const Drawing& drawing) {
  Tile tile{std::string(drawing.name), {}};
  Cell at;
  for (const char mark : drawing.rows) {
    if (mark == '#') tile.cells.push_back(at);
    ++at.column;
    if (mark == '/') at = {at.row + 1, 0, at.layer};
    if (mark == '|') at = {0, 0, at.layer + 1};
  }
  return tile;
}

std::set<Shape> fixed_polyominoes(std::size_t size) {
  if (size == 1) return {{{0, 0}}};
  std::set<Shape> grown;
  for (const Shape& smaller : fixed_polyominoes(size - 1)) {
    for (const Cell& cell : smaller) {
      for (const Cell& step : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
        Shape shape = smaller;
        shape.push_back({cell.row + step.row, cell.column + step.column});
        shape = to_shape(std::move(shape));
        if (shape.size() == size) grown.insert(std::move(shape));
      }
    }
  }
  return grown;
}

// Every fixed shape is a member, as the moves decide later which of them merge. Shapes with names
// of their own come first; their other images are "T4.2", "T4.3" and so on.
std::vector<Tile> polyomino_set(std::size_t size) {
  std::set<Shape> unnamed = fixed_polyominoes(size);
  std::vector<Tile> tiles;
  const auto add = [&](std::string name, const Shape& shape) {
    if (unnamed.erase(shape) > 0) tiles.push_back({std::move(name), shape, {}, 1});
  };
  const auto add_images = [&](const Tile tile, Moves moves) {
    for (const Shape& image : orientations(tile.cells, moves, true)) {
      const auto siblings = std::ranges::count_if(
          tiles, [&](const Tile& other) { return other.name.starts_with(tile.name + '.'); });
      add(fmt::format("{}.{}", tile.name, siblings + 2), image);
    }
  };
  for (const Drawing& drawing : polyominoes) add(std::string(drawing.name), to_tile(drawing).cells);
  const std::size_t named = tiles.size();
  for (const Moves moves : {Moves::rotate, Moves::free}) {
    for (std::size_t i = 0; i < named; ++i) add_images(tiles[i], moves);
  }
  for (int number = 1; !unnamed.empty(); ++number) {
    add(fmt::format("H{}", number), Shape(*unnamed.begin()));
    add_images(tiles.back(), Moves::free);
  }
  return tiles;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

bool is_name_or_plural(const std::string& lower, std::string_view name) {
  const std::string singular = lower_case(name);
  return lower == singular ||
         (singular.ends_with('o') && (lower == singular + "es" || lower == singular + "s"));
}

}  // namespace

std::vector<Tile> named_tiles(std::string_view name) {
  const std::string lower = lower_case(name);
  for (const Drawing& drawing : polyominoes) {
    if (is_name_or_plural(lower, drawing.name)) return {to_tile(drawing)};
  }
  for (std::size_t i = 0; i < set_names.size(); ++i) {
    if (is_name_or_plural(lower, set_names[i])) return polyomino_set(smallest_set + i);
  }
  std::vector<Tile> tiles;
  if (lower != "soma") return tiles;
  for (const Drawing& drawing : soma_pieces) {
    tiles.push_back(to_tile(drawing));
    tiles.back().copies = {1, 1};
    // Each is a set of its own, so that the mirror twins stay two pieces under any moves.
    tiles.back().set = static_cast<unsigned>(tiles.size());
  }
  return tiles;
}

std::string nearest_tile_name(std::string_view name) {
  std::vector<std::string> names{"monomino", "domino", "soma"};
  for (const std::string_view set : set_names) names.push_back(std::string(set) + "es");
  const auto distance = [lower = lower_case(name)](const std::string& known) {
    return edit_distance(lower, known);
  };
  const std::string nearest = std::ranges::min(names, {}, distance);
  return 3 * distance(nearest) <= nearest.size() ? nearest : "";
}

}  // namespace tilecount
