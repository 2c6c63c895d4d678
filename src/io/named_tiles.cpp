#include "io/named_tiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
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

/// All the shapes of one size.
struct Polyforms {
  std::string_view name;  ///< Of one member.
  std::size_t size;
  Grid grid = Grid::square;

  [[nodiscard]] bool are_solid() const { return name.ends_with("cube"); }
  [[nodiscard]] std::string plural() const {
    return std::string(name) + (name.ends_with('o') || name.ends_with('x') ? "es" : "s");
  }
};

constexpr std::array<Polyforms, 17> polyform_sets{{
    {"tromino", 3},
    {"tetromino", 4},
    {"pentomino", 5},
    {"hexomino", 6},
    {"heptomino", 7},
    {"octomino", 8},
    {"tetracube", 4},
    {"pentacube", 5},
    {"triamond", 3, Grid::triangle},
    {"tetriamond", 4, Grid::triangle},
    {"pentiamond", 5, Grid::triangle},
    {"hexiamond", 6, Grid::triangle},
    {"heptiamond", 7, Grid::triangle},
    {"trihex", 3, Grid::hexagon},
    {"tetrahex", 4, Grid::hexagon},
    {"pentahex", 5, Grid::hexagon},
    {"hexahex", 6, Grid::hexagon},
}};

constexpr std::array<std::pair<std::string_view, Tile::Kind>, 3> sets_of_every_size{{
    {"squares", Tile::Kind::squares},
    {"rectangles", Tile::Kind::rectangles},
    {"bars", Tile::Kind::bars},
}};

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

// Every fixed shape is a member, as the moves decide later which of them merge. Shapes with names
// of their own come first; their other images are "T4.2", "T4.3" and so on.
std::vector<Tile> members_of(const Polyforms& set) {
  const std::vector<Shape> shapes = polyforms(set.size, set.grid, !set.are_solid());
  std::set<Shape> unnamed(shapes.begin(), shapes.end());
  std::vector<Tile> tiles;
  const auto add = [&](std::string name, const Shape& shape) {
    if (unnamed.erase(shape) > 0) tiles.push_back({std::move(name), shape, {}, 1, set.grid});
  };
  std::map<std::string, int> images;
  const auto add_images = [&](std::size_t index, Moves moves, bool in_plane) {
    const Tile tile = tiles[index];  // a copy, as the list grows
    for (const Shape& image : orientations(tile.cells, set.grid, moves, in_plane)) {
      if (unnamed.contains(image))
        add(fmt::format("{}.{}", tile.name, ++images[tile.name] + 1), image);
    }
  };
  for (const Drawing& drawing : polyominoes) {
    if (set.grid == Grid::square) add(std::string(drawing.name), to_tile(drawing).cells);
  }
  const std::size_t named = tiles.size();
  for (const Moves moves : {Moves::rotate, Moves::free}) {
    for (std::size_t i = 0; i < named; ++i) add_images(i, moves, true);
  }
  for (std::size_t i = 0; i < named; ++i) add_images(i, Moves::free, false);
  for (int number = 1; !unnamed.empty(); ++number) {
    add(fmt::format("{}{}", set.name == "hexomino" ? "H" : set.name, number),
        Shape(*unnamed.begin()));
    add_images(tiles.size() - 1, set.are_solid() ? Moves::rotate : Moves::free, !set.are_solid());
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
         (name.back() > '9' && (lower == singular + "es" || lower == singular + "s"));
}

// Also for the name of one member, such as "hexiamond7".
const Polyforms* set_called(const std::string& lower) {
  const std::string stem = lower.substr(0, lower.find_first_of("0123456789"));
  const auto* set = std::ranges::find_if(
      polyform_sets, [&](const Polyforms& each) { return is_name_or_plural(stem, each.name); });
  return set == polyform_sets.end() ? nullptr : set;
}

}  // namespace

std::vector<Tile> named_tiles(std::string_view name) {
  const std::string lower = lower_case(name);
  for (const Drawing& drawing : polyominoes) {
    if (is_name_or_plural(lower, drawing.name)) return {to_tile(drawing)};
  }
  if (is_name_or_plural(lower, "lozenge"))
    return {{"lozenge", {{0, 0}, {0, 1}}, {}, 0, Grid::triangle}};
  for (const auto& [plural, kind] : sets_of_every_size) {
    if (lower == plural) return {{.name = lower, .cells = {}, .set = 1, .kind = kind}};
  }
  std::vector<Tile> tiles;
  if (const Polyforms* set = set_called(lower)) {
    tiles = members_of(*set);
    if (is_name_or_plural(lower, set->name)) return tiles;
    std::erase_if(tiles, [&](const Tile& tile) { return tile.name != lower; });
    for (Tile& tile : tiles) tile.set = 0;
  }
  if (lower != "soma") return tiles;
  for (const Drawing& drawing : soma_pieces) {
    tiles.push_back(to_tile(drawing));
    tiles.back().copies = {1, 1};
    // Each is a set of its own, so that the mirror twins stay two pieces under any moves.
    tiles.back().set = static_cast<unsigned>(tiles.size());
  }
  return tiles;
}

Grid grid_of_name(std::string_view name) {
  const std::string lower = lower_case(name);
  if (is_name_or_plural(lower, "lozenge")) return Grid::triangle;
  const Polyforms* set = set_called(lower);
  return set != nullptr ? set->grid : Grid::square;
}

std::string nearest_tile_name(std::string_view name) {
  if (is_name_or_plural(lower_case(name), "diamond")) return "lozenge";
  std::vector<std::string> names{"monomino", "domino", "lozenge", "soma"};
  for (const Polyforms& set : polyform_sets) names.push_back(set.plural());
  for (const auto& [plural, kind] : sets_of_every_size) names.emplace_back(plural);
  const auto distance = [lower = lower_case(name)](const std::string& known) {
    return edit_distance(lower, known);
  };
  const std::string nearest = std::ranges::min(names, {}, distance);
  return 3 * distance(nearest) <= nearest.size() ? nearest : "";
}

}  // namespace tilecount
