#include <fmt/format.h>

#include <algorithm>

#include "io/drawn_row.hpp"

namespace tilecount {
namespace {

/// The strings of one innermost list or, outside all brackets, of one line.
struct Group {
  std::vector<DrawnRow> strings;
  std::size_t depth = 0;
};

class ListScanner {
 public:
  explicit ListScanner(const Text& text) : text_(text) {}

  std::vector<Group> scan(std::size_t first_line) {
    for (std::size_t line = first_line; line < text_.lines().size(); ++line) {
      if (!text_.lines()[line].starts_with(U"```")) scan_line(line);
      if (open_.empty()) end_group();
    }
    if (!open_.empty()) {
      text_.fail(open_.back().line, open_.back().column,
                 "this bracket is never closed; the picture may be cut short");
    }
    return std::move(groups_);
  }

 private:
  void scan_line(std::size_t line) {
    const std::u32string_view characters = text_.lines()[line];
    for (std::size_t column = 0; column < characters.size(); ++column) {
      const char32_t mark = characters[column];
      if (has(quotes, mark)) {
        const std::size_t end = characters.find_first_of(quotes, column + 1);
        if (end == std::u32string_view::npos) {
          text_.fail(line, column, "this quote is never closed; close it on the same line");
        }
        strings_.push_back(
            {std::u32string(characters.substr(column + 1, end - column - 1)), {line, column + 1}});
        column = end;
      } else if (has(opening_brackets, mark)) {
        end_group();
        if (open_.size() == deepest) text_.fail(line, column, nesting_cure);
        open_.push_back({line, column});
      } else if (has(closing_brackets, mark)) {
        if (open_.empty()) text_.fail(line, column, "this bracket closes nothing; remove it");
        end_group();
        open_.pop_back();
      } else if (!is_blank(mark) && !has(field_separators, mark)) {
        text_.fail(line, column,
                   fmt::format("{} stands outside quotes; quote every row, or none", quoted(mark)));
      }
    }
  }

  // A spreadsheet pads its rows with empty fields.
  void end_group() {
    while (!strings_.empty() && strings_.back().characters.empty()) strings_.pop_back();
    if (strings_.empty()) return;
    if (open_.size() == deepest && strings_.size() > 1 && strings_.front().characters.size() > 1) {
      strings_.front().fail(text_, 0, nesting_cure);
    }
    groups_.push_back({std::move(strings_), open_.size()});
    strings_.clear();
  }

  static constexpr std::size_t deepest = 2;
  static constexpr std::string_view nesting_cure =
      "the lists nest too deep; write one list of rows, with a row \"---\" between layers";

  const Text& text_;
  std::vector<Place> open_;
  std::vector<DrawnRow> strings_;
  std::vector<Group> groups_;
};

DrawnRow join_cells(const Group& group) {
  DrawnRow row{U"", group.strings.front().start};
  for (const DrawnRow& cell : group.strings) {
    row.characters += cell.characters + U',';
    row.places.resize(row.characters.size(), cell.start);
  }
  return row;
}

}  // namespace

std::vector<DrawnRow> read_quoted_rows(const Text& text, std::size_t first_line) {
  std::vector<Group> groups = ListScanner(text).scan(first_line);
  std::vector<DrawnRow> rows;
  for (Group& group : groups) {
    const bool lists_rows = groups.size() == 1 && group.depth == 1;  // {".", "."} is a column
    const auto is_cell = [](const DrawnRow& string) { return string.characters.size() <= 1; };
    if (!lists_rows && std::ranges::all_of(group.strings, is_cell)) {
      rows.push_back(join_cells(group));
    } else {
      std::move(group.strings.begin(), group.strings.end(), std::back_inserter(rows));
    }
  }
  return rows;
}

}  // namespace tilecount
