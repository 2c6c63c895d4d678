// A tiling may have a million tiles, so their JSON is written straight out, not built as a tree.

#include "ways_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "draw/names.hpp"
#include "io/text.hpp"
#include "json.hpp"
#include "lattice/describe.hpp"
#include "runtime/units.hpp"

namespace tilecount::app {
namespace {

// Counted from 1, between `open` and `close`.
std::string listed(std::span<const Cell> cells, const Board& board, std::string_view open,
                   std::string_view close, std::string_view separator) {
  std::string text;
  for (const Cell& cell : cells) {
    fmt::format_to(std::back_inserter(text), "{}{}{},{}", text.empty() ? "" : separator, open,
                   cell.row + 1, counted_in_row(cell, board).column + 1);
    if (!board.is_flat()) text += fmt::format(",{}", cell.layer + 1);
    text += close;
  }
  return text;
}

std::string cell_array(std::span<const Cell> cells, const Board& board) {
  return '[' + listed(cells, board, "[", "]", ",") + ']';
}

std::string named_cell_array(const PlacedTile& tile, const Board& board) {
  Json cells = Json::array();
  for (const Cell& cell : tile.cells) {
    cells.push_back(Json::array({board.cell_names()->at(static_cast<std::size_t>(cell.row))}));
    if (!board.is_flat()) cells.back().push_back(cell.layer + 1);
  }
  return dumped(cells);
}

std::string members_of(const PlacedTile& tile, const Board& board) {
  std::string text = tile.tile.empty() ? "" : "\"tile\":" + dumped(tile.tile) + ',';
  text += "\"cells\":" + (board.cell_names() != nullptr ? named_cell_array(tile, board)
                                                        : cell_array(tile.cells, board));
  return tile.unwrapped.empty() ? text
                                : text + ",\"unwrapped\":" + cell_array(tile.unwrapped, board);
}

// An object with one member that is JSON already, and then those of `rest`.
std::string line_with(std::string_view name, const std::string& value, const Json& rest) {
  return fmt::format("{{\"{}\":{}{}\n", name, value,
                     rest.empty() ? "}" : ',' + dumped(rest).substr(1));
}

Json about(const Provenance& provenance) {
  Json object;
  add_provenance(object, provenance);
  return object;
}

std::string number_of(const Chance& chance, int digits) {
  return chance.exact ? chance.exact->get_str()
                      : fmt::format("{:.{}f}", chance.probability, digits);
}

}  // namespace

std::string json_line(const Board& board, const Tiling& tiling) {
  std::string tiles;
  for (const PlacedTile& tile : tiling)
    tiles += (tiles.empty() ? "{" : ",{") + members_of(tile, board) + '}';
  return line_with("placements", '[' + tiles + ']', {});
}

std::string json_line(const Heights& heights) {
  Json rows = Json::array();
  for (const auto& row : heights.rows) {
    rows.push_back(Json::array());
    for (const std::optional<std::int64_t>& height : row)
      rows.back().push_back(height ? Json(*height) : Json());
  }
  return line_with("heights", dumped(rows), {});
}

std::string json_line(const Board& board, const NoWay& none) {
  return line_with("marked", cell_array(none.marked, board), about(none));
}

std::string json_line(const Filling& filling, const FillingSolution* verdict) {
  if (verdict == nullptr) return line_with("rows", dumped(filling), {});
  Json rest{{"unique", verdict->unique},
            {"line_solvable", verdict->line_solvable},
            {"ambiguous_complete", verdict->ambiguous_complete}};
  add_provenance(rest, *verdict);
  return line_with(
      "rows", dumped(filling) + ",\"ambiguous\":" + cell_array(verdict->ambiguous, Board()), rest);
}

std::string json_line(const Board& board, const Odds& odds) {
  std::string chances;
  for (const Chance& chance : odds.chances) {
    chances += fmt::format("{}{{{},\"probability\":{}{}}}", chances.empty() ? "" : ",",
                           members_of(chance, board), dumped(chance.probability),
                           chance.exact ? ",\"exact\":" + dumped(chance.exact->get_str()) : "");
  }
  return line_with("odds", '[' + chances + ']', about(odds));
}

std::string json_line_of_givens(const std::string& text) {
  return line_with("given", dumped(text), {});
}

std::string odds_table(const Board& board, const Odds& odds) {
  const bool has_options = board.exact_cover() != nullptr;
  std::vector<std::array<std::string, 3>> rows{
      {has_options ? "option" : "tile", has_options ? "primary items" : "cells", "probability"}};
  for (const Chance& chance : odds.chances) {
    rows.push_back({printable(chance.tile),
                    board.cell_names() != nullptr ? cells_by_name(board, chance)
                                                  : listed(chance.cells, board, "", "", " "),
                    number_of(chance, 9)});
  }
  std::array<std::size_t, 2> widths{};
  for (const auto& row : rows)
    widths = {std::max(widths[0], row[0].size()), std::max(widths[1], row[1].size())};
  std::string text;
  for (const auto& [tile, cells, number] : rows)
    text += fmt::format("{:{}}  {:{}}  {}\n", tile, widths[0], cells, widths[1], number);
  return text;
}

std::string odds_table(const ClueGrid& grid, const Odds& odds) {
  const std::size_t columns =
      std::visit([](const auto& puzzle) { return puzzle.columns(); }, grid.puzzle);
  std::map<std::string, std::vector<std::string>> by_colour;
  std::size_t width = 0;
  for (const Chance& chance : odds.chances)
    width = std::max(width, by_colour[chance.tile].emplace_back(number_of(chance, 6)).size());
  std::string text;
  for (const auto& [colour, numbers] : by_colour) {
    if (!colour.empty()) text += fmt::format("{}{}:\n", text.empty() ? "" : "\n", colour);
    for (std::size_t i = 0; i < numbers.size(); ++i)
      text += fmt::format("{:>{}}{}", numbers[i], width, (i + 1) % columns == 0 ? '\n' : ' ');
  }
  return text;
}

std::string verdict_on(const FillingSolution& solution) {
  if (solution.unique) {
    return fmt::format("this is the only solution, {}",
                       solution.line_solvable ? "and line logic alone finds it"
                                              : "but line logic alone does not find it");
  }
  constexpr std::size_t most_named = 12;
  const std::span named(solution.ambiguous.data(), std::min(solution.ambiguous.size(), most_named));
  const bool is_whole = named.size() == solution.ambiguous.size() && solution.ambiguous_complete;
  return fmt::format("this is not the only solution; {}{} ambiguous, at (row,column) {}{}",
                     solution.ambiguous_complete ? "" : "at least ",
                     counted(solution.ambiguous.size(), "cell") +
                         (solution.ambiguous.size() == 1 ? " is" : " are"),
                     listed(named, Board(), "(", ")", " "),
                     is_whole ? "" : " ...; --json or a picture shows more");
}

}  // namespace tilecount::app
