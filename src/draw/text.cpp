#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>

#include "draw/givens.hpp"
#include "draw/lines.hpp"
#include "draw/names.hpp"
#include "draw/owners.hpp"
#include "draw/palette.hpp"
#include "io/text.hpp"
#include "lattice/seams.hpp"
#include "model/pieces.hpp"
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

std::string letters_of(const Board& board, const Tiling& tiling, const Owners& owners,
                       std::string letters) {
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
      for (const Cell& step : lattice_of(board).kind_of(cell).steps) {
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

// Each cell takes `width` columns of text at least, and `mark` fills so many.
template <class Mark>
std::string lines_of(const Board& board, const Owners& owners, std::int64_t width,
                     std::string_view line_end, const Mark& mark) {
  const Lattice& lattice = lattice_of(board);
  const std::int64_t step = std::max(width, lattice.text_step());
  const auto start_of = [&](std::int64_t row) {
    return board.span_of_row(row).first_column * step +
           (lattice.is_sheared() ? row * step / lattice.text_step() : 0);
  };
  std::int64_t margin = start_of(0);
  for (std::int64_t row = 1; row < owners.size().row; ++row)
    margin = std::min(margin, start_of(row));
  std::string text;
  for (Cell at; at.layer < owners.size().layer; ++at.layer) {
    if (at.layer > 0) text += "---\n";
    for (at.row = 0; at.row < owners.size().row; ++at.row) {
      const auto [first, length] = board.span_of_row(at.row);
      text.append(static_cast<std::size_t>(start_of(at.row) - margin), ' ');
      for (at.column = first; at.column < first + static_cast<std::int64_t>(length); ++at.column) {
        if (at.column > first && step > width) text += ' ';
        mark(owners[at], lattice.kind_of(at).mark, text);
      }
      text += line_end;
    }
  }
  return text;
}

// `label_of` takes an owner and its cell's bare mark, and gives `width` columns of text.
template <class Label>
std::string labelled(const Board& board, const Tiling& tiling, const Owners& owners,
                     std::int64_t width, Ink ink, const Label& label_of) {
  if (ink == Ink::plain) {
    return lines_of(
        board, owners, width, "\n",
        [&](std::uint32_t owner, char bare, std::string& text) { text += label_of(owner, bare); });
  }
  const Palette palette(board, {&tiling, 1});
  return lines_of(
      board, owners, width + 1, "\x1b[0m\n",
      [&](std::uint32_t owner, char bare, std::string& text) {
        const Colour colour = owner < tiling.size() ? palette.colour_of(tiling[owner]) : white;
        // The nearest of the 6x6x6 colours that all terminals have.
        const auto level = [&](int shift) {
          return (std::max(colour >> shift & 255, 35U) - 35) / 40;
        };
        text += owner >= tiling.size() ? "\x1b[0m"
                                       : fmt::format("\x1b[48;5;{};38;5;{}m",
                                                     16 + 36 * level(16) + 6 * level(8) + level(0),
                                                     is_dark(colour) ? 231 : 16);
        (text += label_of(owner, bare)) += ' ';
      });
}

}  // namespace

std::string to_text(const Board& board, const Tiling& tiling, Ink ink) {
  if (board.cell_names() != nullptr) return tiles_by_name(board, tiling);
  const Owners owners(board, tiling);
  const std::string letters = letters_of(board, tiling, owners, own_letters(tiling));
  return labelled(board, tiling, owners, 1, ink, [&](std::uint32_t owner, char bare) {
    return owner < tiling.size()   ? letters[owner]
           : owner != Owners::bare ? '#'
           : tiling.empty()        ? bare
                                   : '.';
  });
}

std::string to_text_with(const Board& board, const Tiling& tiling, std::string letters) {
  const Owners owners(board, tiling);
  letters = letters_of(board, tiling, owners, std::move(letters));
  return labelled(board, tiling, owners, 1, Ink::plain, [&](std::uint32_t owner, char) {
    return owner < tiling.size() ? letters[owner] : owner == Owners::bare ? '.' : '#';
  });
}

std::string to_text(const TilingProblem& problem, const Tiling& tiling, Ink ink) {
  if (problem.lines) return lines_as_text(problem, tiling);
  const Board& board = problem.board;
  if (problem.tiles.empty() || !is_symbol(problem.tiles.front().kind))
    return to_text(board, tiling, ink);
  if (board.cell_names() != nullptr) return symbols_by_name(board, tiling);
  std::size_t width = 1;
  for (const Tile& tile : problem.tiles) width = std::max(width, count_characters(tile.name));
  if (width > 1) ++width;
  const auto unused = [&](std::initializer_list<std::string> marks) {
    const auto is_free = [&](const std::string& mark) {
      return std::ranges::count(problem.tiles, mark, &Tile::name) == 0;
    };
    const auto* const mark = std::ranges::find_if(marks, is_free);
    return mark != marks.end() ? *mark : "?";
  };
  const std::string hole = unused({"#", "X"});
  const std::string gap = unused({"."});
  return labelled(board, tiling, Owners(board, tiling), static_cast<std::int64_t>(width), ink,
                  [&](std::uint32_t owner, char) {
                    return fmt::format("{:>{}}",
                                       owner < tiling.size()   ? printable(tiling[owner].tile)
                                       : owner == Owners::bare ? gap
                                                               : hole,
                                       width);
                  });
}

std::string to_text(const Board& board, const std::vector<Cell>& marked) {
  return lines_of(board, Owners(board, {{"", marked}}), 1, "\n",
                  [](std::uint32_t owner, char bare, std::string& text) {
                    text += owner == Owners::bare ? bare : owner == Owners::blocked ? '#' : '*';
                  });
}

}  // namespace tilecount
