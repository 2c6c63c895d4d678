#include "io/tiles.hpp"

#include <algorithm>
#include <set>

#include "io/bitmap.hpp"
#include "io/named_tiles.hpp"
#include "io/numbers.hpp"
#include "io/rules.hpp"
#include "io/tile_file.hpp"
#include "lattice/shape.hpp"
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
  bad_input("{}", unknown_tile(name));
}

void append(std::vector<Tile>& tiles, std::vector<Tile> more) {
  const unsigned earlier_sets = tiles.empty() ? 0 : std::ranges::max(tiles, {}, &Tile::set).set;
  for (Tile& tile : more) {
    if (tile.set != 0) tile.set += earlier_sets;
    tiles.push_back(std::move(tile));
  }
}

// `usual` are the terms of an entry that has none of its own.
void append_entry(TileList& list, std::string_view entry, const TileTerms& usual,
                  const TileSetting& setting);

void append_file(TileList& list, const std::string& path, const TileTerms& usual,
                 const TileSetting& setting) {
  const std::string bytes = setting.read(path);
  if (is_bitmap(bytes)) bad_input("{} is a bitmap; draw tiles in text", source_name(path));
  const Text text(bytes, source_name(path));
  if (lists_coordinates(text)) {
    if (lattice_of(setting.grid).is_sheared())
      bad_input("{} lists coordinates, which on {} may mean many things; draw the tiles",
                text.source(), lattice_of(setting.grid).cells);
    append(list.tiles, parse_tile_coordinates(text, usual));
  } else if (const std::optional<std::vector<std::string>> entries = listed_names(text)) {
    for (const std::string& entry : *entries) append_entry(list, entry, usual, setting);
  } else {
    TileList drawn = parse_tile_pictures(text, usual, setting);
    append(list.tiles, std::move(drawn.tiles));
    list.notes.insert(list.notes.end(), drawn.notes.begin(), drawn.notes.end());
  }
}

void append_entry(TileList& list, std::string_view entry, const TileTerms& usual,
                  const TileSetting& setting) {
  const auto [name, own] = TileEntry(entry);
  if (name.starts_with('@') && !setting.are_symbols)
    return append_file(list, name.substr(1), own, setting);
  if ((!own.copies || as_moves(name.substr(name.rfind(':') + 1))) && name.find(':') != name.npos) {
    bad_input(
        "cannot read the limits in '{}'; write them like T4:3 or monomino:0-1, and then "
        "perhaps the moves :free, :rotate or :fixed",
        entry);
  }
  if (own.moves && setting.are_symbols) bad_input("'{}': symbols have no moves", entry);
  std::vector<Tile> tiles =
      setting.are_symbols ? std::vector{symbol_called(name)} : tiles_called(name);
  for (Tile& tile : tiles) tile = own.or_else(usual).applied_to(std::move(tile));
  append(list.tiles, std::move(tiles));
}

}  // namespace

void append_tiles(TileList& list, std::string_view entry, const TileSetting& setting) {
  append_entry(list, entry, {}, setting);
}

TileList read_tiles(std::string_view text, const TileSetting& setting) {
  TileList list;
  for (const std::string_view entry : split(text, ',')) append_tiles(list, entry, setting);
  return list;
}

std::optional<Grid> grid_named_by(std::string_view tiles) {
  for (const std::string_view entry : split(tiles, ',')) {
    const Grid grid = grid_of_name(trimmed(entry.substr(0, entry.find(':'))));
    if (grid != Grid::square) return grid;
  }
  return std::nullopt;
}

std::u32string parse_colours(std::string_view text, Grid grid) {
  std::u32string colours(Text(text, "--colours").lines().front());
  std::erase_if(colours, [](char32_t mark) { return mark == U',' || is_blank(mark); });
  if (colours.find_first_of(U".#:;-\"") != colours.npos)
    bad_input("--colours {}: write a letter or a digit for each colour, like BW", text);
  if (std::set(colours.begin(), colours.end()).size() < colours.size())
    bad_input("--colours {} names a colour twice", text);
  if (!colours.empty() && grid == Grid::triangle)
    bad_input("--colours is not for triangles, whose marks '^' and 'v' tell which way they point");
  return colours;
}

TileList parse_tile_list(std::string_view text, const Board& board) {
  return parse_coloured_tiles(text, board, "");
}

TileList parse_coloured_tiles(std::string_view text, const Board& board, std::string_view colours) {
  return read_tiles(text,
                    {board.grid(), board.is_flat(), false, parse_colours(colours, board.grid())});
}

std::vector<Tile> parse_tiles(std::string_view text) { return parse_tile_list(text, {}).tiles; }

std::vector<Tile> parse_symbols(std::string_view text) {
  return read_tiles(text, {.are_symbols = true}).tiles;
}

Moves parse_moves(std::string_view text) {
  if (const std::optional<Moves> moves = as_moves(text)) return *moves;
  bad_input("unknown moves '{}'; use free (turned and mirrored), rotate or fixed", text);
}

}  // namespace tilecount
