// Tiles as lists of cells: "(0,0) (0,1) (1,1)" or "0,0 0,1 1,1" on a line each, or nested lists as
// JSON and Python write them. The innermost brackets hold a cell, and those around them a tile.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "io/drawn_row.hpp"
#include "io/picture_heading.hpp"
#include "io/tile_file.hpp"
#include "lattice/shape.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr std::string_view matrix_cure =
    "this may be rows of 0 and 1, not cells; draw rows without brackets, or write cells like (0,1)";

class CoordinateReader {
 public:
  CoordinateReader(const Text& text, const TileTerms& usual) : text_(text), usual_(usual) {}

  std::vector<Tile> read() {
    for (; at_.line < text_.lines().size(); ++at_.line) {
      const std::u32string_view line = text_.lines()[at_.line];
      if (is_empty_line(line, U"") || line.starts_with(U"//")) continue;
      at_.column = open_.empty() ? read_heading(line) : 0;
      read_line(line.substr(0, line.find(U'#', at_.column)));
    }
    if (!open_.empty()) fail(open_.back(), "this bracket is never closed");
    end_line();
    if (named_) fail(named_at_, "no cells follow this name");
    if (tiles_.empty()) fail({}, "there is no tile outside the comments");
    return std::move(tiles_);
  }

 private:
  [[noreturn]] void fail(Place place, std::string_view message) const {
    text_.fail(place.line, place.column, message);
  }

  void name_next(std::string_view name, const TileTerms& own) {
    end_tile();
    named_ = own.or_else(usual_).applied_to({std::string(trimmed(name)), {}});
    named_at_ = at_;
    named_depth_ = open_.size();
    if (named_->name.empty()) fail(at_, "write the tile's name before the colon");
  }

  // "name:", "name: COPIES MOVES" or "name =". Returns where the rest of the line starts.
  std::size_t read_heading(std::u32string_view line) {
    const std::size_t end = line.find_first_of(U":=([{#");
    if (end == std::u32string_view::npos || !has(U":=", line[end])) return 0;
    const std::size_t cells = std::min(line.find_first_of(U"([{#", end), line.size());
    const TileEntry rest(":" + to_utf8(line.substr(end + 1, cells - end - 1)));
    at_.column = 0;
    name_next(to_utf8(line.substr(0, end)), rest.terms);
    return rest.name.empty() ? cells : end + 1;
  }

  void read_line(std::u32string_view line) {
    bool after_comma = false;
    for (; at_.column < line.size(); ++at_.column) {
      const char32_t mark = line[at_.column];
      if (is_digit(mark) || mark == U'-') {
        if (open_.empty() && !after_comma) end_cell();
        read_number(line);
      } else if (has(quotes, mark)) {
        read_key(line);
      } else if (has(opening_brackets, mark)) {
        open();
      } else if (has(closing_brackets, mark)) {
        close();
      } else if (!is_blank(mark) && !has(field_separators, mark)) {
        fail(at_, fmt::format("{} has no place among coordinates; write cells like (0,0) (0,1), "
                              "and end a name with ':'",
                              quoted(mark)));
      }
      if (!is_blank(mark)) after_comma = mark == U',';
    }
    if (open_.empty()) after_comma ? end_cell() : end_line();
  }

  void read_number(std::u32string_view line) {
    const std::size_t end =
        std::min(line.find_first_not_of(U"0123456789", at_.column + 1), line.size());
    const std::string digits = to_utf8(line.substr(at_.column, end - at_.column));
    std::int32_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc()) {
      fail(at_, "this is no coordinate; write whole numbers of at most nine digits");
    }
    if (numbers_.empty() && cells_.empty()) tile_at_ = at_;
    numbers_.push_back(number);
    const bool has_point = line.substr(end).starts_with(U".0");  // as floats are written
    at_.column =
        (has_point ? std::min(line.find_first_not_of(U'0', end + 1), line.size()) : end) - 1;
    if (at_.column + 1 < line.size() && is_digit(line[at_.column + 1]))
      fail(at_, "this is no whole number");
  }

  void read_key(std::u32string_view line) {
    const std::size_t end = line.find_first_of(quotes, at_.column + 1);
    const std::size_t colon = end == line.npos ? end : line.find_first_not_of(U" \t", end + 1);
    if (colon == line.npos || line[colon] != U':' || !numbers_.empty() || !cells_.empty()) {
      fail(at_, R"(cannot read this text; name tiles like {"bent": [[0,0], [0,1], [1,1]]})");
    }
    const std::u32string_view key = line.substr(at_.column + 1, end - at_.column - 1);
    const TileEntry entry(to_utf8(key));
    name_next(entry.name, entry.terms);
    at_.column = colon;
  }

  void open() {
    constexpr std::size_t deepest = 5;
    if (!numbers_.empty()) fail(at_, "a number stands outside the brackets of a cell");
    if (open_.size() == deepest) fail(at_, "the lists nest too deep; write a list of tiles");
    open_.push_back(at_);
    if (named_ && open_.size() > named_depth_ + 2) named_.reset();  // it names a list of tiles
  }

  void close() {
    if (open_.empty()) fail(at_, "this bracket closes nothing; remove it");
    const bool is_round = text_.lines()[at_.line][at_.column] == U')';
    if (!numbers_.empty()) may_be_matrix_ = may_be_matrix_ || !is_round;
    numbers_.empty() ? end_tile() : end_cell();
    open_.pop_back();
  }

  void end_cell() {
    if (numbers_.empty()) return;
    if (numbers_.size() != 2 && numbers_.size() != 3) {
      fail(at_, std::ranges::max(numbers_) <= 1 && numbers_.size() > 1
                    ? matrix_cure
                    : "a cell has a row, a column and perhaps a layer");
    }
    if (std::ssize(cells_) == most_tile_cells) {
      past_limit("{}: the tile at line {} is past the limit of {} cells", text_.source(),
                 tile_at_.line + 1, most_tile_cells);
    }
    cells_.push_back({numbers_[0], numbers_[1], numbers_.size() == 3 ? numbers_[2] : 0});
    has_other_numbers_ |= std::ranges::any_of(numbers_, [](auto n) { return n != 0 && n != 1; });
    numbers_.clear();
  }

  void end_line() {
    end_cell();
    if (cells_.size() == 1 && !named_ && last_lone_cell_ == at_.line) {
      fail(tile_at_,
           "each line is a tile, and these have one cell each; put a tile's cells on one line");
    }
    if (cells_.size() == 1) last_lone_cell_ = at_.line + 1;
    end_tile();
  }

  void end_tile() {
    if (cells_.empty()) return;
    const Shape shape = to_shape(cells_);
    const bool repeats = shape.size() < cells_.size();
    if (may_be_matrix_ && !has_other_numbers_ &&
        (repeats || shape.front() != std::ranges::min(cells_) || !is_connected(shape))) {
      fail(tile_at_, matrix_cure);
    }
    if (repeats)
      fail(tile_at_, "this tile has a cell twice; is a bracket or a line break missing?");
    tiles_.push_back(
        named_.value_or(usual_.applied_to({fmt::format("tile{}", tiles_.size() + 1), {}})));
    tiles_.back().cells = std::exchange(cells_, {});
    named_.reset();
    may_be_matrix_ = false;
  }

  const Text& text_;
  TileTerms usual_;
  Place at_;
  std::vector<Place> open_;
  std::vector<std::int64_t> numbers_;
  std::vector<Cell> cells_;
  Place tile_at_;
  std::optional<Tile> named_;
  Place named_at_;
  std::size_t named_depth_ = 0;
  std::optional<std::size_t> last_lone_cell_;  // the line after it
  bool may_be_matrix_ = false;
  bool has_other_numbers_ = false;  // than 0 and 1
  std::vector<Tile> tiles_;
};

char kind_of(char32_t mark, bool follows_number) {
  if (is_digit(mark) || (mark == U'.' && follows_number)) return 'n';
  if (has(opening_brackets, mark)) return '(';
  return mark == U',' ? ',' : '?';
}

}  // namespace

// With numbers as 'n' and brackets as '(', coordinates have "(n,n" or "n,n n,n" in them.
bool lists_coordinates(const Text& text) {
  std::string tight;  // without blanks or line breaks, but for those between numbers
  for (const std::u32string_view line : text.lines()) {
    const std::size_t colon = line.rfind(U':');
    const bool is_heading = colon != line.npos && line.find_first_of(U",[", colon) == line.npos;
    char gap = '\n';
    for (const char32_t mark : is_heading || line.starts_with(U'#') ? U"" : line) {
      if (is_blank(mark) || mark == U'-' || mark == U';') {
        gap = gap == '\n' ? gap : ' ';
        continue;
      }
      const char kind = kind_of(mark, tight.ends_with('n'));
      if (kind == 'n' && tight.ends_with('n') && gap != '\0') tight += gap;
      if (kind == ',' || !tight.ends_with(kind)) tight += kind;
      gap = '\0';
    }
  }
  return std::ranges::any_of(std::array{"(n,n", "(n n", "n,n n,n"},
                             [&](const char* form) { return tight.find(form) != tight.npos; });
}

std::vector<Tile> parse_tile_coordinates(const Text& text, const TileTerms& usual) {
  return CoordinateReader(text, usual).read();
}

}  // namespace tilecount
