#include "io/tile_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <set>
#include <span>

#include "io/drawn_row.hpp"
#include "io/numbers.hpp"
#include "io/picture_heading.hpp"
#include "model/shape.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

bool is_solid(char32_t mark) { return mark != U'.' && mark != U'0' && !is_blank(mark); }

bool is_layer_rule(std::u32string_view line) {
  const std::string text = to_utf8(line);
  return trimmed(text).starts_with("---") && trimmed(text).find_first_not_of('-') == text.npos;
}

// Three different letters make a word; tiles are drawn with one mark, or two.
bool looks_like_words(std::u32string_view line) {
  std::u32string letters;
  for (const char32_t mark : line) {
    const char32_t lower = mark | 0x20;
    if (lower >= U'a' && lower <= U'z' && !has(letters, lower)) letters += lower;
  }
  return letters.size() >= 3;
}

class TileFileReader {
 public:
  TileFileReader(const Text& text, const Copies& copies) : text_(text), copies_(copies) {}

  std::vector<Tile> read() {
    for (std::size_t line = 0; line < text_.lines().size(); ++line) {
      const std::u32string_view characters = text_.lines()[line];
      if (is_empty_line(characters, U"")) {
        if (!after_rule_ && !rows_.empty() && !rule_follows(line)) end_tile();
      } else if (is_layer_rule(characters)) {
        next_ = {0, 0, next_.layer + 1};
        after_rule_ = true;
      } else if (characters.find(U':') != std::u32string_view::npos) {
        end_tile();
        read_name(line);
      } else {
        read_row(line);
      }
    }
    end_tile();
    if (tiles_.empty()) text_.fail(0, 0, "there is no tile; draw each with '#' and '.'");
    return std::move(tiles_);
  }

 private:
  [[nodiscard]] bool rule_follows(std::size_t line) const {
    const auto& lines = text_.lines();
    return line + 1 < lines.size() && is_layer_rule(lines[line + 1]);
  }

  void read_name(std::size_t line) {
    const std::size_t colon = text_.lines()[line].rfind(U':');
    const std::string name = to_utf8(text_.lines()[line].substr(0, colon));
    const std::string limits = to_utf8(text_.lines()[line].substr(colon + 1));
    if (trimmed(name).empty()) text_.fail(line, colon, "write the tile's name before the colon");
    const std::optional<Copies> copies = trimmed(limits).empty() ? copies_ : as_copies(limits);
    if (!copies) {
      text_.fail(line, colon + 1,
                 "after the name write a number of copies like 2 or 0-1, or nothing; the picture "
                 "starts on the next line");
    }
    named_ = Tile{std::string(trimmed(name)), {}, *copies};
    name_line_ = line;
  }

  void read_row(std::size_t line) {
    const std::u32string_view characters = text_.lines()[line];
    if (looks_like_words(characters)) {
      text_.fail(line, 0, "this looks like words, not a tile; end a name with ':', or remove it");
    }
    const std::size_t last = characters.find_last_not_of(U" \t");
    for (std::size_t column = 0; column <= last; ++column) {
      const char32_t mark = characters[column];
      const std::size_t indent = rows_.empty() ? characters.find_first_not_of(U'\t')
                                               : text_.lines()[rows_[0]].find_first_not_of(U'\t');
      if (has(U",;\"", mark) || (mark == U'\t') != (column < indent)) {
        text_.fail(line, column,
                   "a tile takes no separators, quotes or uneven tabs; close up its cells, and "
                   "write '.' for the empty ones");
      }
      if (is_solid(mark))
        cells_.push_back({next_.row, static_cast<std::int64_t>(column), next_.layer});
    }
    if (std::ssize(cells_) > most_tile_cells) {
      past_limit("{}: the tile at line {} is past the limit of {} cells", text_.source(), line + 1,
                 most_tile_cells);
    }
    rows_.push_back(line);
    ++next_.row;
    after_rule_ = false;
  }

  // Whether marks stand only in every second column, or further apart, with blanks between.
  [[nodiscard]] bool looks_spaced_out() const {
    std::optional<std::size_t> anchor;
    std::size_t step = 0;
    bool any_row_has_two = false;
    for (const std::size_t line : rows_) {
      std::size_t marks = 0;
      for (std::size_t column = 0; column < text_.lines()[line].size(); ++column) {
        if (is_blank(text_.lines()[line][column])) continue;
        anchor = anchor.value_or(column);
        step = std::gcd(step, std::max(*anchor, column) - std::min(*anchor, column));
        any_row_has_two |= ++marks > 1;
      }
    }
    return step > 1 && any_row_has_two;
  }

  // A name or a size above the picture, or dashes for gaps, would else be taken for solid cells.
  void refuse_mixed_marks() const {
    const auto marks_in = [&](std::span<const std::size_t> lines) {
      std::set<char32_t> marks;
      for (const std::size_t line : lines)
        std::ranges::copy_if(text_.lines()[line], std::inserter(marks, marks.end()), is_solid);
      return marks;
    };
    const std::set<char32_t> all = marks_in(rows_);
    if (all.size() > 1 && (all.contains(U'-') || all.contains(U'_'))) {
      text_.fail(rows_.front(), 0,
                 "this tile has '-' or '_' among other marks, and they would be solid; write '.' "
                 "for a gap");
    }
    const std::set<char32_t> below = marks_in(std::span(rows_).subspan(1));
    const std::set<char32_t> first = marks_in(std::span(rows_).first(1));
    const auto is_written = [&](char32_t mark) {
      return mark < 128 && std::isalnum(static_cast<int>(mark)) != 0 && !below.contains(mark);
    };
    if (below.size() == 1 && !first.empty() && std::ranges::all_of(first, is_written)) {
      text_.fail(rows_.front(), 0,
                 "this looks like a name or a size, not a row of the tile; end a name with ':', or "
                 "remove it");
    }
  }

  void end_tile() {
    if (rows_.empty() && !named_) return;
    if (cells_.empty()) {
      text_.fail(named_ ? name_line_ : rows_.front(), 0,
                 "this tile has no solid cell; draw them with '#', as '.' and '0' are empty");
    }
    refuse_mixed_marks();
    if (looks_spaced_out()) {
      text_.fail(rows_.front(), 0,
                 "this tile looks spaced out; close up its cells or, if the gaps are meant, write "
                 "dots for them");
    }
    tiles_.push_back(named_.value_or(Tile{fmt::format("tile{}", tiles_.size() + 1), {}, copies_}));
    tiles_.back().cells = std::exchange(cells_, {});
    named_.reset();
    rows_.clear();
    next_ = {};
  }

  const Text& text_;
  Copies copies_;
  std::vector<Tile> tiles_;
  std::optional<Tile> named_;
  std::size_t name_line_ = 0;
  std::vector<std::size_t> rows_;
  std::vector<Cell> cells_;
  Cell next_;
  bool after_rule_ = false;
};

}  // namespace

std::optional<Copies> as_copies(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, '-');
  const std::optional<std::uint64_t> least = as_number(ends.front());
  if (!least || ends.size() > 2) return std::nullopt;
  if (ends.back().empty()) return Copies{*least};
  const std::optional<std::uint64_t> most = as_number(ends.back());
  return most ? std::optional(Copies{*least, most}) : std::nullopt;
}

std::vector<Tile> parse_tile_file(const Text& text, const Copies& copies) {
  return TileFileReader(text, copies).read();
}

}  // namespace tilecount
