// Reads Wang tiles: on each line, perhaps a name and a colon, and then four colours.

#include <algorithm>

#include "io/words.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

// A colour like #c0ffee starts none.
std::size_t start_of_comment(std::u32string_view line) {
  for (const auto& [word, column] : words_in(line, U",:")) {
    const bool is_colour = (word.size() == 4 || word.size() == 7) &&
                           word.find_first_not_of("0123456789abcdefABCDEF", 1) == word.npos;
    if (word.starts_with('#') && !is_colour) return column;
  }
  return line.size();
}

}  // namespace

std::vector<Tile> parse_wang_tiles(std::string_view bytes, const std::string& source) {
  const Text text(bytes, source);
  std::vector<Tile> tiles;
  for (std::size_t number = 0; number < text.lines().size(); ++number) {
    std::u32string_view line = text.lines()[number];
    line = line.substr(0, start_of_comment(line));
    if (std::ranges::all_of(line, is_blank)) continue;
    Tile tile{
        .name = std::to_string(tiles.size() + 1), .cells = {Cell{}}, .kind = Tile::Kind::wang};
    const std::size_t start = line.find(U':') + 1;  // 0 if there is no colon
    if (start > 0) tile.name = trimmed(to_utf8(line.substr(0, start - 1)));
    if (tile.name.empty()) text.fail(number, 0, "the name before the colon is missing");
    const std::vector<WordInLine> colours = words_in(line.substr(start), U",");
    if (colours.size() != 4) {
      text.fail(number, start,
                fmt::format("a Wang tile has four colours, north, east, south and west, not {}",
                            colours.size()));
    }
    for (std::size_t side = 0; side < 4; ++side) {
      tile.colours[side] = colours[side].text;
      if (tile.colours[side] == "?")
        text.fail(number, start + colours[side].column, "? is no colour; list a tile for each");
    }
    tiles.push_back(std::move(tile));
  }
  if (tiles.empty()) bad_input("{} has no Wang tile", source);
  return tiles;
}

}  // namespace tilecount
