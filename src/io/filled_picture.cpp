// Pictures of filled and empty cells. In text they are boards whose blocked cells are the filled
// ones, so they may have any layout that a board's picture may.

#include <algorithm>
#include <cctype>

#include "io/numbers.hpp"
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

class BitmapReader {
 public:
  BitmapReader(std::string_view bytes, const std::string& source)
      : rest_(bytes.substr(2)), is_packed_(bytes[1] == '4'), source_(source) {}

  Filling read() {
    const std::uint64_t columns = number();
    const std::uint64_t rows = number();
    require_holdable(Board::rectangle(rows, columns).area(), source_);
    if (is_packed_ && std::isspace(static_cast<unsigned char>(take(1)[0])) == 0) {
      bad_input("{}: one blank or line break must follow the bitmap's size", source_);
    }
    Filling grid(rows);
    for (std::string& row : grid) {
      const std::string_view packed = take(is_packed_ ? (columns + 7) / 8 : 0);
      for (std::size_t i = 0; i < columns; ++i) {
        row += (is_packed_ ? (packed[i / 8] >> (7 - i % 8) & 1) != 0 : digit()) ? '#' : '.';
      }
    }
    if (!is_packed_) skip_space();
    if (!rest_.empty()) bad_input("{}: the bitmap has more pixels than its size says", source_);
    return grid;
  }

 private:
  std::string_view take(std::size_t count) {
    if (rest_.size() < count) bad_input("{}: the bitmap ends before its last pixel", source_);
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  void skip_space() {
    while (!rest_.empty() &&
           (rest_[0] == '#' || std::isspace(static_cast<unsigned char>(rest_[0])) != 0)) {
      take(rest_[0] == '#' ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
    }
  }

  std::uint64_t number() {
    skip_space();
    return parse_number(take(std::min(rest_.find_first_not_of("0123456789"), rest_.size())),
                        source_ + ": the bitmap's size");
  }

  bool digit() {
    skip_space();
    const std::string_view pixel = take(1);
    if (pixel != "0" && pixel != "1") bad_input("{}: a pixel of a bitmap must be 0 or 1", source_);
    return pixel == "1";
  }

  std::string_view rest_;
  bool is_packed_;
  const std::string& source_;
};

}  // namespace

Filling parse_filled_picture(std::string_view bytes, const PictureOptions& options) {
  const std::string_view unmarked = bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  if (unmarked.size() > 2 && unmarked[0] == 'P' &&
      is_digit(static_cast<unsigned char>(unmarked[1])) &&
      std::isspace(static_cast<unsigned char>(unmarked[2])) != 0) {
    if (unmarked[1] == '1' || unmarked[1] == '4')
      return BitmapReader(unmarked, options.source).read();
    bad_input("{} is a grey or colour picture; save it as a black and white PBM", options.source);
  }
  if (options.cells.empty() && !has_only_hashes(unmarked)) {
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

// Read twice, with '?' as empty and as filled, the open cells are those that differ.
Filling parse_given(std::string_view text, const std::string& source) {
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
