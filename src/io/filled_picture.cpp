// Pictures of filled and empty cells. In text they are boards whose blocked cells are the filled
// ones, so they may have any layout that a board's picture may.

#include <algorithm>

#include "instance/clues.hpp"
#include "io/bitmap.hpp"
#include "io/image.hpp"
#include "io/text.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

void require_holdable(const Integer& cells, const std::string& source) {
  if (cells > FillingProblem::most_cells)
    past_limit("{} is past the limit of {} cells", source, FillingProblem::most_cells);
  if (cells == 0) bad_input("{} has no cells", source);
}

Filling grid_of(const Board& board, char on_cells, char elsewhere, const std::string& source) {
  if (!board.is_flat()) bad_input("{} has layers, but a grid of clues is flat", source);
  require_holdable(Board::rectangle(board.extent().rows, board.extent().columns).area(), source);
  Filling grid(board.extent().rows, std::string(board.extent().columns, elsewhere));
  for (const Run& run : board.runs()) {
    std::fill_n(grid[static_cast<std::size_t>(run.first.row)].begin() + run.first.column,
                run.length, on_cells);
  }
  return grid;
}

// Whether all lines, but perhaps a title, hold nothing but '#' and blanks, which are then empty
// cells.
bool has_only_hashes(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  std::erase_if(lines, [](std::string_view line) { return line.empty(); });
  const auto has_only = [](std::string_view marks) {
    return [marks](std::string_view line) { return line.find_first_not_of(marks) == line.npos; };
  };
  if (lines.size() > 1 && lines[0].find('#') == text.npos && !has_only(".Xx \t\r")(lines[0]))
    lines.erase(lines.begin());
  return !lines.empty() && std::ranges::all_of(lines, has_only("# \t\r"));
}

}  // namespace

Filling parse_filled_picture(std::string_view bytes, const PictureOptions& options) {
  if (is_bitmap(bytes)) return grid_of(parse_bitmap(bytes, options), '#', '.', options.source);
  if (options.cells.empty() && !has_only_hashes(without_byte_order_mark(bytes))) {
    const Board empty_cells = parse_picture(bytes, options).board;
    if (empty_cells.area() == 0 && bytes.find('#') != bytes.npos &&
        bytes.find_first_of("xX") != bytes.npos) {
      bad_input(
          "{} has '#' and 'X' but no '.', so the two may be opposites; write '.' for empty cells",
          options.source);
    }
    return grid_of(empty_cells, '.', '#', options.source);
  }
  const PictureOptions filled{options.source, options.cells.empty() ? "#" : options.cells};
  return grid_of(parse_picture(bytes, filled).board, '#', '.', options.source);
}

Filling parse_colour_picture(std::string_view text, const std::string& marks,
                             const std::string& source) {
  const Picture picture = parse_picture(text, {.source = source, .colours = marks});
  Filling grid = grid_of(picture.board, '.', '#', source);
  if (std::ranges::any_of(grid, [](const std::string& row) { return row.find('#') != row.npos; }))
    bad_input("{}: write each cell as '.' or as one of {}", source, marks);
  for (const auto& [cell, mark] : picture.colours.cells) {
    if (mark > 127)
      bad_input("{}: a nonogram's colours must be letters of ASCII, not {}", source, quoted(mark));
    grid[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.column)] =
        static_cast<char>(mark);
  }
  return grid;
}

Filling parse_given_colours(std::string_view text, const ColourNonogram& puzzle,
                            const std::string& source) {
  return parse_colour_picture(text, marks_of(puzzle).substr(1) + '?', source);
}

// Read twice, with '?' as empty and as filled, the open cells are those that differ.
Filling parse_given(std::string_view text, const std::string& source) {
  if (is_bitmap(text)) bad_input("{} is a bitmap, which cannot leave a cell open", source);
  const auto read_with = [&](char stand_in, bool hides_crosses = false) {
    std::string plain(text);
    std::ranges::replace_if(
        plain, [&](char mark) { return hides_crosses && (mark == 'x' || mark == 'X'); }, '.');
    std::ranges::replace(plain, '?', stand_in);
    std::ranges::replace(plain, '#', 'X');
    return grid_of(parse_picture(plain, {source}).board, '.', '#', source);
  };
  Filling given = read_with('.');
  const Filling other = read_with('X');
  // Solvers cross out empty cells, but on a board a cross is solid.
  if (read_with('.', true) != given || other.size() != given.size() ||
      other[0].size() != given[0].size()) {
    bad_input(
        "{}: write the given cells as rows of '#' for filled, '.' for empty and '?' for open alone",
        source);
  }
  for (std::size_t row = 0; row < given.size(); ++row) {
    std::ranges::transform(given[row], other[row], given[row].begin(),
                           [](char a, char b) { return a == b ? a : '?'; });
  }
  return given;
}

}  // namespace tilecount
