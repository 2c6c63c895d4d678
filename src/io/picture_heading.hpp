#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/text.hpp"
#include "tilecount/board.hpp"

namespace tilecount {

/// Whether a line holds only blanks, a spreadsheet's empty fields, or a code fence.
bool is_empty_line(std::u32string_view line, std::u32string_view cells);

/// The title and size lines above a picture. A row with a typo must never pass for a title, since
/// dropping it would give a wrong count.
class PictureHeading {
 public:
  /// `cells` are the characters named by `--cells`, if any.
  PictureHeading(const Text& text, std::u32string_view cells);

  [[nodiscard]] std::size_t first_row_line() const { return first_row_line_; }

  /// Throws where a size line disagrees, or a title looks like a row of this picture.
  void confirm(const Extent& extent, std::vector<std::string>& notes) const;
  /// Throws for a text in which no row was found.
  [[noreturn]] void fail_without_rows() const;

 private:
  [[nodiscard]] std::vector<std::uint64_t> as_size(std::u32string_view line) const;
  [[nodiscard]] bool is_title(std::u32string_view line) const;
  [[nodiscard]] bool is_foreign(char32_t mark) const;
  void confirm_size(const Extent& extent) const;
  [[noreturn]] void fail_at_foreign_mark(std::size_t line) const;

  const Text& text_;
  std::u32string_view cells_;
  std::size_t first_row_line_ = 0;
  std::vector<std::size_t> titles_;
  std::size_t size_line_ = 0;
  std::vector<std::uint64_t> size_;
};

/// The message for a character that no picture may hold.
std::string unknown_mark(char32_t mark, Grid grid = Grid::square);

}  // namespace tilecount
