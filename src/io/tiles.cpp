#include "io/tiles.hpp"

#include <algorithm>

#include "io/named_tiles.hpp"
#include "io/numbers.hpp"
#include "io/tile_file.hpp"
#include "model/shape.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

Tile brick(std::string_view name, const std::vector<std::uint64_t>& sides) {
  const Board box = Board::box(sides[0], sides[1], sides.size() == 3 ? sides[2] : 1);
  if (box.area() > most_tile_cells) {
    past_limit("the tile {} is past the limit of {} cells", name, most_tile_cells);
  }
  Tile tile{std::string(name), {}};
  for (const Run& run : box.runs()) {
    for (std::int64_t column = 0; column < run.length; ++column) {
      tile.cells.push_back({run.first.row, column, run.first.layer});
    }
  }
  return tile;
}

std::vector<Tile> tiles_called(std::string_view name) {
  if (std::vector<Tile> tiles = named_tiles(name); !tiles.empty()) return tiles;
  if (const std::vector<std::uint64_t> sides = as_sides(name); !sides.empty()) {
    return {brick(name, sides)};
  }
  if (const std::string nearest = nearest_tile_name(name); !nearest.empty()) {
    bad_input("unknown tile '{}'; did you mean {}?", name, nearest);
  }
  bad_input(
      "unknown tile '{}'; name tiles like domino, L3, T4, X5, 2x3, tetrominoes, soma or @FILE, "
      "separated by commas",
      name);
}

std::vector<Tile> parse_entry(std::string_view entry) {
  const std::size_t colon = entry.rfind(':');
  const std::optional<Copies> copies =
      colon == std::string_view::npos ? std::nullopt : as_copies(entry.substr(colon + 1));
  const std::string_view name = copies ? trimmed(entry.substr(0, colon)) : entry;
  if (name.starts_with('@')) {
    const std::string path(name.substr(1));
    return parse_tile_file(Text(read_file(path), source_name(path)), copies.value_or(Copies{}));
  }
  if (!copies && colon != std::string_view::npos) {
    bad_input("cannot read the limits in '{}'; write them like T4:3 or monomino:0-1", entry);
  }
  std::vector<Tile> tiles = tiles_called(name);
  for (Tile& tile : tiles) tile.copies = copies.value_or(tile.copies);
  return tiles;
}

}  // namespace

void append_tiles(std::vector<Tile>& tiles, std::string_view entry) {
  const unsigned earlier_sets = tiles.empty() ? 0 : std::ranges::max(tiles, {}, &Tile::set).set;
  for (Tile& tile : parse_entry(entry)) {
    if (tile.set != 0) tile.set += earlier_sets;
    tiles.push_back(std::move(tile));
  }
}

std::vector<Tile> parse_tiles(std::string_view text) {
  std::vector<Tile> tiles;
  for (const std::string_view entry : split(text, ',')) append_tiles(tiles, entry);
  return tiles;
}

Moves parse_moves(std::string_view text) {
  const std::string name = lower_case(trimmed(text));
  if (name == "free") return Moves::free;
  if (name == "rotate") return Moves::rotate;
  if (name == "fixed") return Moves::fixed;
  bad_input("unknown moves '{}'; use free (turned and mirrored), rotate or fixed", text);
}

Wrap parse_wrap(std::string_view text) {
  const std::string name = lower_case(trimmed(text));
  if (name == "none") return Wrap::none;
  if (name == "cylinder") return Wrap::cylinder;
  if (name == "torus") return Wrap::torus;
  if (name == "moebius" || name == "mobius" || name == "möbius") return Wrap::moebius;
  if (name == "klein") return Wrap::klein;
  bad_input("unknown wrap '{}'; use cylinder, torus, moebius or klein", text);
}

}  // namespace tilecount
