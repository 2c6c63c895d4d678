#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/text.hpp"

namespace tilecount {

inline constexpr std::u32string_view picture_marks = U".Xx#";
inline constexpr std::u32string_view field_separators = U",;\t";
inline constexpr std::u32string_view quotes = U"\"'\u2018\u2019\u201C\u201D";
inline constexpr std::u32string_view opening_brackets = U"[{(";
inline constexpr std::u32string_view closing_brackets = U"]})";

struct Place {
  std::size_t line = 0;
  std::size_t column = 0;
};

/// One row of a picture as it was written, and where.
struct DrawnRow {
  std::u32string characters;
  Place start;
  std::vector<Place> places = {};  ///< Of each character, if they were not side by side.

  [[nodiscard]] Place place_of(std::size_t index) const {
    if (places.empty()) return {start.line, start.column + index};
    return places[std::min(index, places.size() - 1)];
  }

  [[noreturn]] void fail(const Text& text, std::size_t index, std::string_view message) const {
    text.fail(place_of(index).line, place_of(index).column, message);
  }
};

/// The rows of a list that runs from `first_line` to the end of the text: `{"..", ".X"}`, JSON,
/// lists of single cells, or a spreadsheet's quoted fields.
std::vector<DrawnRow> read_quoted_rows(const Text& text, std::size_t first_line);

}  // namespace tilecount
