#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>

#include "draw/names.hpp"
#include "draw/owners.hpp"
#include "draw/palette.hpp"
#include "lattice/cell_index.hpp"
#include "tilecount/draw.hpp"

namespace tilecount {
namespace {

constexpr std::string_view alphabet =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

// The capital of each name that occurs once and starts with a letter, unless another has taken it.
std::string own_letters(const Tiling& tiling) {
  std::map<std::string_view, std::size_t> copies;
  for (const PlacedTile& tile : tiling) ++copies[tile.tile];
  std::string letters(tiling.size(), '\0');
  std::string taken;
  for (std::size_t i = 0; i < tiling.size(); ++i) {
    const std::string& name = tiling[i].tile;
    if (copies[name] > 1 || name.empty() || alphabet.find(name[0]) >= 52) continue;
    const auto capital = static_cast<char>(std::toupper(name[0]));
    if (taken.find(capital) == std::string::npos) taken += letters[i] = capital;
  }
  return letters;
}

std::string letters_of(const Board& board, const Tiling& tiling, const Owners& owners) {
  std::string letters = own_letters(tiling);
  std::string spare(alphabet);
  for (const char letter : letters) {
    if (letter != '\0') std::erase_if(spare, [&](char other) { return other == letter; });
  }
  // Large tiles have most neighbours, so they choose first.
  std::vector<std::size_t> order(tiling.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](std::size_t i) { return tiling[i].cells.size(); });
  std::string nearby;
  for (const std::size_t tile : order) {
    if (letters[tile] != '\0') continue;
    nearby.clear();
    for (const Cell& cell : tiling[tile].cells) {
      for (const Cell& step :
           {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}, Cell{0, 0, 1}, Cell{0, 0, -1}}) {
        const std::uint32_t owner = owners[fold(cell + step, board).cell];
        if (owner < tiling.size()) nearby += letters[owner];
      }
    }
    // The letter goes to the back of the small ones, so that tiles near each other seldom share
    // one.
    const std::size_t choice = std::min(spare.find_first_not_of(nearby), spare.size() - 1);
    letters[tile] = spare[choice];
    if (choice < 26) std::rotate(&spare[choice], &spare[choice] + 1, &spare[26]);
  }
  return letters;
}

template <class Mark>
std::string lines_of(const Owners& owners, std::string_view line_end, const Mark& mark) {
  std::string text;
  for (Cell at; at.layer < owners.size().layer; ++at.layer) {
    if (at.layer > 0) text += "---\n";
    for (at.row = 0; at.row < owners.size().row; ++at.row) {
      for (at.column = 0; at.column < owners.size().column; ++at.column) mark(owners[at], text);
      text += line_end;
    }
  }
  return text;
}

}  // namespace

std::string to_text(const Board& board, const Tiling& tiling, Ink ink) {
  if (board.cell_names() != nullptr) return tiles_by_name(board, tiling);
  const Owners owners(board, tiling);
  const std::string letters = letters_of(board, tiling, owners);
  const auto letter_of = [&](std::uint32_t owner) {
    return owner < tiling.size() ? letters[owner] : owner == Owners::bare ? '.' : '#';
  };
  if (ink == Ink::plain) {
    return lines_of(owners, "\n",
                    [&](std::uint32_t owner, std::string& text) { text += letter_of(owner); });
  }
  const std::vector<Colour> colours = colours_of(tiling);
  return lines_of(owners, "\x1b[0m\n", [&](std::uint32_t owner, std::string& text) {
    // The nearest of the 6x6x6 colours that all terminals have.
    const auto level = [&](int shift) {
      return (std::max(colours[owner] >> shift & 255, 35U) - 35) / 40;
    };
    text += owner >= tiling.size() ? "\x1b[0m"
                                   : fmt::format("\x1b[48;5;{};38;5;{}m",
                                                 16 + 36 * level(16) + 6 * level(8) + level(0),
                                                 is_dark(colours[owner]) ? 231 : 16);
    text += {letter_of(owner), ' '};
  });
}

std::string to_text(const Board& board, const std::vector<Cell>& marked) {
  return lines_of(Owners(board, {{"", marked}}), "\n", [](std::uint32_t owner, std::string& text) {
    text += owner == Owners::bare ? '.' : owner == Owners::blocked ? '#' : '*';
  });
}

}  // namespace tilecount
