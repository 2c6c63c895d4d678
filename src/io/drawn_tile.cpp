#include "io/drawn_tile.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>
#include <utility>

#include "io/drawn_row.hpp"
#include "io/picture_heading.hpp"
#include "io/sheared.hpp"
#include "lattice/cell_index.hpp"
#include "lattice/shape.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

struct TileMark {
  char32_t character;
  Cell position;  ///< Its column is the field, if the tile has separators.
  Place place;
};

bool is_solid(char32_t mark) { return mark != U'.' && mark != U'0'; }

// A tab may also be an indent, so it counts only between marks.
bool has_separator(std::u32string_view line) {
  const std::size_t tab = line.find(U'\t', line.find_first_not_of(U" \t"));
  return line.find_first_of(U",;") != line.npos || tab < line.find_last_not_of(U" \t");
}

std::vector<TileMark> marks_of(const Text& text, const std::vector<TileRow>& rows,
                               bool has_fields) {
  const std::size_t indent = text.lines()[rows.front().line].find_first_not_of(U'\t');
  std::vector<TileMark> marks;
  std::int64_t solid = 0;
  for (const TileRow& row : rows) {
    const std::u32string_view line = text.lines()[row.line];
    Cell position = row.start;
    const std::size_t last = line.find_last_not_of(U" \t");
    for (std::size_t column = 0; column <= last; ++column) {
      const char32_t mark = line[column];
      if (!has_fields && (mark == U'\t') != (column < indent)) {
        text.fail(row.line, column, "the tabs are uneven here; write '.' for the empty cells");
      }
      const bool separates = has(field_separators, mark);
      if (!separates && !is_blank(mark) && mark != U'"') {
        if (!marks.empty() && marks.back().position == position) {
          text.fail(
              row.line, column,
              "two characters share one field; put a separator between all cells, or between none");
        }
        marks.push_back({mark, position, {row.line, column}});
        solid += is_solid(mark) ? 1 : 0;
      }
      if (separates || !has_fields) ++position.column;
    }
    if (solid > most_tile_cells) {
      past_limit("{}: the tile at line {} is past the limit of {} cells", text.source(),
                 row.line + 1, most_tile_cells);
    }
  }
  return marks;
}

// Those of the solid cells, or none if no cell has one. Each is left as a '#'.
std::u32string take_colours(std::vector<TileMark>& marks, std::u32string_view known,
                            const Text& text) {
  std::u32string colours;
  for (auto& [character, position, place] : marks) {
    if (has(known, character)) {
      colours += std::exchange(character, U'#');
    } else if (character == U'#') {
      colours += U'\0';
    } else if (is_solid(character)) {
      text.fail(
          place.line, place.column,
          quoted(character) + " is none of the --colours; write '#' for a cell that matches any");
    }
  }
  return colours.find_first_not_of(U'\0') == colours.npos ? U"" : colours;
}

// Above 1 if marks stand only in every second column, or further apart.
std::int64_t spacing_of(const std::vector<TileMark>& marks) {
  std::int64_t step = 0;
  bool any_row_has_two = false;
  for (std::size_t i = 1; i < marks.size(); ++i) {
    const Cell apart = marks[i].position - marks[i - 1].position;
    step = std::gcd(step, apart.column);
    any_row_has_two = any_row_has_two || (apart.row == 0 && apart.layer == 0);
  }
  return any_row_has_two ? step : 1;
}

// Rows of two or three digits that, taken as coordinates, make a piece with a cell at the origin.
bool may_be_coordinates(const std::vector<TileMark>& marks, std::size_t rows) {
  const std::size_t width = marks.size() / rows;
  if ((width != 2 && width != 3) || width * rows != marks.size() || rows < 2) return false;
  if (!std::ranges::all_of(marks, is_digit, &TileMark::character)) return false;
  std::vector<Cell> cells;
  for (std::size_t i = 0; i < marks.size(); i += width) {
    const auto digit = [&](std::size_t k) { return k < width ? marks[i + k].character - U'0' : 0; };
    cells.push_back({digit(0), digit(1), digit(2)});
  }
  const bool has_other_digits = std::ranges::any_of(
      marks, [](char32_t mark) { return mark > U'1'; }, &TileMark::character);
  return (has_other_digits || std::ranges::count(cells, Cell{}) > 0) &&
         to_shape(cells).size() == rows && is_connected(to_shape(cells));
}

// Digits that start at the origin, as in "0 0 0 1" or "00 01", and fill no rectangle.
bool may_list_coordinates(const std::vector<TileMark>& marks, bool is_apart) {
  if (marks.size() < 4 || marks[0].character != U'0' || marks[1].character != U'0' ||
      !std::ranges::all_of(marks, is_digit, &TileMark::character)) {
    return false;
  }
  std::map<Cell, std::size_t> in_row;
  for (const TileMark& mark : marks) ++in_row[{mark.position.row, 0, mark.position.layer}];
  const auto is_uneven = [&](const auto& row) { return row.second != in_row.begin()->second; };
  const Cell after_first = marks[2].position - marks[1].position;
  return is_apart ? std::ranges::any_of(in_row, is_uneven) : after_first == Cell{0, 2};
}

// A name or a size above the picture, or dashes for gaps, would else be taken for solid cells.
void refuse_mixed_marks(const std::vector<TileMark>& marks, const Text& text, const TileRow& top) {
  std::set<char32_t> first;
  std::set<char32_t> below;
  for (const auto& [character, position, place] : marks) {
    const bool is_first = position.row == top.start.row && position.layer == top.start.layer;
    if (is_solid(character)) (is_first ? first : below).insert(character);
  }
  std::set<char32_t> all = first;
  all.insert(below.begin(), below.end());
  if (all.size() > 1 && (all.contains(U'-') || all.contains(U'_'))) {
    text.fail(
        top.line, 0,
        "this tile has '-' or '_' among other marks, and they would be solid; write '.' for a gap");
  }
  const auto is_written = [&](char32_t mark) {
    return mark < 128 && std::isalnum(static_cast<int>(mark)) != 0 && !below.contains(mark);
  };
  if (below.size() == 1 && !first.empty() && std::ranges::all_of(first, is_written)) {
    text.fail(top.line, 0,
              "this looks like a name or a size, not a row of the tile; end a name with ':', or "
              "remove it");
  }
}

std::vector<Cell> sheared_cells(const std::vector<TileMark>& marks, const Text& text, Grid grid) {
  std::vector<ShearedMark> solid;
  for (const auto& [character, position, place] : marks) {
    if (!is_solid(character) || has(grid == Grid::triangle ? U"Xx#" : U"Xx", character)) continue;
    if (grid == Grid::triangle && !has(triangle_marks, character))
      text.fail(place.line, place.column, unknown_mark(character, grid));
    solid.push_back({character, true, position, place});
  }
  if (solid.empty() && grid == Grid::triangle && !marks.empty()) {
    text.fail(marks.front().place.line, 0,
              "this tile has no triangle, but the board has; draw them as '^' and 'v', or give "
              "another --grid");
  }
  return CellIndex(sheared_board(text, grid, solid)).cells();
}

}  // namespace

DrawnTile::DrawnTile(const Text& text, const std::vector<TileRow>& rows, Grid grid,
                     std::u32string_view colour_marks) {
  has_fields = std::ranges::any_of(
      rows, [&](const TileRow& row) { return has_separator(text.lines()[row.line]); });
  std::vector<TileMark> marks = marks_of(text, rows, has_fields);
  if (!colour_marks.empty()) colours = take_colours(marks, colour_marks, text);
  if (lattice_of(grid).is_sheared()) {
    if (grid == Grid::hexagon) refuse_mixed_marks(marks, text, rows.front());
    cells = sheared_cells(marks, text, grid);
    solid_marks = {U'#'};
    return;
  }
  const std::int64_t step = has_fields ? 1 : spacing_of(marks);
  is_spaced = step > 1;
  const bool is_apart = is_spaced || has_fields;
  if ((is_apart && may_be_coordinates(marks, rows.size())) ||
      may_list_coordinates(marks, is_apart)) {
    text.fail(
        rows.front().line, 0,
        "these lines may be rows or coordinates; close up the rows, or write the cells on one "
        "line, like (0,0) (0,1)");
  }
  refuse_mixed_marks(marks, text, rows.front());
  for (const auto& [character, position, place] : marks) {
    explains_spacing =
        explains_spacing || (is_spaced && (!is_solid(character) || character == U'1'));
    if (!is_solid(character)) continue;
    cells.push_back({position.row, position.column / step, position.layer});
    solid_marks.insert(character);
  }
}

}  // namespace tilecount
