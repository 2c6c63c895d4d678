#include "draw/names.hpp"

#include <fmt/format.h>

#include "io/text.hpp"

namespace tilecount {

std::string cells_by_name(const Board& board, const PlacedTile& tile) {
  std::string text;
  for (const Cell& cell : tile.cells) {
    const std::string& name = board.cell_names()->at(static_cast<std::size_t>(cell.row));
    if (!text.empty()) text += ' ';
    text += name.find(' ') == name.npos ? name : '"' + name + '"';
    if (!board.is_flat()) text += fmt::format("@{}", cell.layer + 1);
  }
  return printable(text);
}

std::string tiles_by_name(const Board& board, const Tiling& tiling) {
  std::string text;
  for (const PlacedTile& tile : tiling)
    text +=
        (board.exact_cover() != nullptr ? printable(tile.tile) : cells_by_name(board, tile)) + '\n';
  return text;
}

std::string symbols_by_name(const Board& board, const Tiling& tiling) {
  std::string text;
  for (const PlacedTile& tile : tiling)
    text += fmt::format("{} {}\n", cells_by_name(board, tile), printable(tile.tile));
  return text;
}

}  // namespace tilecount
