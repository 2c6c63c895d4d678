#include "io/picture_heading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/drawn_row.hpp"
#include "io/numbers.hpp"
#include "lattice/describe.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

bool is_padding(char32_t mark) {
  return is_blank(mark) || has(field_separators, mark) || has(quotes, mark);
}

bool is_punctuation(char32_t mark) {
  return is_padding(mark) || has(opening_brackets, mark) || has(closing_brackets, mark);
}

bool is_letter_or_digit(char32_t mark) {
  const char32_t lower = mark | 0x20;
  constexpr char32_t first_accented = 0xC0;
  const bool is_symbol = mark >= 0x2000 && mark < 0x2C00;  // dashes, boxes, blocks and shapes
  return is_digit(mark) || (lower >= U'a' && lower <= U'z') ||
         (mark >= first_accented && !is_symbol);
}

std::u32string marks_of(std::u32string_view line) {
  std::u32string marks;
  std::ranges::remove_copy_if(line, std::back_inserter(marks), is_punctuation);
  return marks;
}

// Whether some stretch of the line reads as a whole row, as in `grid = ["....",`.
bool holds_row(std::u32string_view line, std::uint64_t width) {
  std::uint64_t length = 0;
  bool has_dot = false;
  for (const char32_t mark : line) {
    if (is_padding(mark)) continue;
    length = has(picture_marks, mark) ? length + 1 : 0;
    has_dot = length > 0 && (has_dot || mark == U'.');
    if (length >= std::max<std::uint64_t>(width, 2) && (has_dot || !line.starts_with(U'#'))) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::string unknown_mark(char32_t mark, Grid grid) {
  if (grid == Grid::triangle)
    return fmt::format("unknown character {}; draw triangles as '^' and 'v', and holes as 'X'",
                       quoted(mark));
  if (mark == U'^' || mark == U'v')
    return fmt::format("unknown character {}; if it is a triangle, add --grid triangle",
                       quoted(mark));
  return fmt::format(
      "unknown character {}; draw cells as '.' and blocked ones as 'X' or '#', or name the "
      "cells' characters with --cells",
      quoted(mark));
}

bool is_empty_line(std::u32string_view line, std::u32string_view cells) {
  return line.starts_with(U"```") || std::ranges::all_of(line, [&](char32_t mark) {
           return is_padding(mark) && !has(cells, mark);
         });
}

PictureHeading::PictureHeading(const Text& text, std::u32string_view cells)
    : text_(text), cells_(cells) {
  for (; first_row_line_ < text.lines().size(); ++first_row_line_) {
    const std::u32string_view line = text.lines()[first_row_line_];
    if (is_empty_line(line, cells)) continue;
    if (std::vector<std::uint64_t> size = as_size(line); !size.empty() && size_.size() < 2) {
      size_ = std::move(size);
      size_line_ = first_row_line_;
    } else if (is_title(line)) {
      titles_.push_back(first_row_line_);
    } else {
      return;
    }
  }
}

bool PictureHeading::is_foreign(char32_t mark) const {
  return !is_punctuation(mark) && !has(picture_marks, mark) && !has(cells_, mark);
}

std::vector<std::uint64_t> PictureHeading::as_size(std::u32string_view line) const {
  std::vector<std::string> numbers(1);
  for (const char32_t mark : line) {
    if (is_digit(mark)) {
      numbers.back() += static_cast<char>(mark);
    } else if (!is_padding(mark) && (!has(U"xX*\u00D7", mark) || numbers.front().empty())) {
      return {};
    } else if (!numbers.back().empty()) {
      numbers.emplace_back();
    }
  }
  if (numbers.back().empty()) numbers.pop_back();
  constexpr std::size_t longest_number = 9;
  std::vector<std::uint64_t> size;
  for (const std::string& number : numbers) {
    if (number.size() > longest_number || number.starts_with('0')) return {};
    size.push_back(std::stoull(number));
  }
  const bool draws_with_digits = std::ranges::any_of(cells_, is_digit) &&
                                 std::ranges::none_of(marks_of(line), [&](char32_t mark) {
                                   return mark != U'0' && is_foreign(mark);
                                 });
  const bool may_be_row = size.size() == 1 || marks_of(line).size() == size.size();
  if (size.size() > 3 || (draws_with_digits && may_be_row)) return {};
  return size;
}

bool PictureHeading::is_title(std::u32string_view line) const {
  std::u32string marks = marks_of(line);
  const bool underlines_title = !titles_.empty() && titles_.back() + 1 == first_row_line_ &&
                                marks.find_first_not_of(U"-=") == std::u32string::npos;
  if (underlines_title && !marks.empty() && cells_.empty()) return true;
  if (line.starts_with(U'#')) marks.erase(0, marks.find_first_not_of(U'#'));  // a comment
  std::set<char32_t> letters;
  std::size_t foreign = 0;
  for (const char32_t mark : marks) {
    if (!is_foreign(mark)) continue;
    ++foreign;
    if (is_letter_or_digit(mark)) letters.insert(mark);
  }
  // With --cells any character may stand for the outside, so it takes a word to make a title.
  return 2 * foreign > marks.size() && letters.size() >= (cells_.empty() ? 1U : 3U);
}

void PictureHeading::fail_at_foreign_mark(std::size_t line) const {
  const std::u32string_view characters = text_.lines()[line];
  const auto* mark = std::ranges::find_if(characters, [&](char32_t c) { return is_foreign(c); });
  text_.fail(line, static_cast<std::size_t>(mark - characters.begin()), unknown_mark(*mark));
}

void PictureHeading::fail_without_rows() const {
  if (!titles_.empty()) fail_at_foreign_mark(titles_.front());
  text_.fail(size_.empty() ? 0 : size_line_, 0,
             "there is no picture; draw rows of '.' for cells and 'X' for blocked ones");
}

void PictureHeading::confirm_size(const Extent& extent) const {
  const std::vector<std::uint64_t> actual{extent.rows, extent.columns, extent.layers};
  if (std::equal(size_.begin(), size_.end(), actual.begin())) return;
  // With --cells, rows and columns of blanks at the far edges leave no trace.
  if (!cells_.empty() && size_.size() == 2 && size_[0] == extent.rows &&
      size_[1] > extent.columns) {
    return;
  }
  const bool swapped = size_.size() > 1 && size_[0] == extent.columns && size_[1] == extent.rows;
  text_.fail(
      size_line_, 0,
      fmt::format("the size line disagrees with the picture, which is {}; {}", describe(extent),
                  swapped ? "give the rows first, then the columns"
                          : "correct one of them, or remove the line"));
}

void PictureHeading::confirm(const Extent& extent, std::vector<std::string>& notes) const {
  for (const std::size_t line : titles_) {
    const std::u32string marks = marks_of(text_.lines()[line]);
    const std::set<char32_t> kinds(marks.begin(), marks.end());
    const auto foreign_kinds =
        std::ranges::count_if(kinds, [&](char32_t c) { return is_foreign(c); });
    const bool as_wide = marks.size() == extent.columns;
    const bool is_underline = marks.find_first_not_of(U"-=") == std::u32string::npos;
    const bool like_row = as_wide && foreign_kinds <= 2 && (kinds.size() <= 2 || has(marks, U'.'));
    if (cells_.empty() && !is_underline &&
        (like_row || holds_row(text_.lines()[line], extent.columns))) {
      fail_at_foreign_mark(line);
    }
    if (as_wide || kinds.size() <= 2 || marks.find_first_of(cells_) != std::u32string::npos) {
      notes.push_back(
          fmt::format("line {} of {} was read as a title, not as a row", line + 1, text_.source()));
    }
  }
  confirm_size(extent);
}

}  // namespace tilecount
