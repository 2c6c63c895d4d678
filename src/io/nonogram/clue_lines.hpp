#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/nonogram/inks.hpp"
#include "io/text.hpp"

namespace tilecount::nonogram {

[[noreturn]] void refuse_triangles(const std::string& source);

/// Reads the clues of a file that has one on each line.
class ClueLines {
 public:
  ClueLines(const Text& read, Inks& used) : text(read), inks(used) {}

  const Text& text;
  Inks& inks;
  /// Whether a '#' right after a run is its colour. Elsewhere one starts a comment.
  bool hash_is_colour = false;

  /// Without the nothing that follows a last line break.
  [[nodiscard]] std::size_t size() const {
    return text.lines().size() - (text.lines().back().empty() ? 1 : 0);
  }
  /// A '#' that starts the line is kept, as formats differ in what that means.
  [[nodiscard]] std::u32string_view before_comment(std::size_t line) const;
  /// Without blanks at its ends.
  [[nodiscard]] std::string at(std::size_t line) const;
  /// Those from `begin` up to `end`, but for comments.
  [[nodiscard]] std::vector<std::size_t> between(std::size_t begin, std::size_t end) const;
  [[nodiscard]] std::vector<std::size_t> not_blank(std::vector<std::size_t> lines) const;

  /// Runs may have a letter after them for their colour. Blank and "0" both mean no runs.
  Clue clue(std::size_t line, std::size_t begin = 0, std::size_t end = ~std::size_t{0});
  /// A side of the grid.
  [[nodiscard]] std::size_t side(std::size_t line, std::string_view number) const;

  /// The clues of `count` rows or columns. Blank lines are skipped if the others are just enough,
  /// and are else empty clues. Messages point to the line `heading`.
  std::vector<Clue> block(const std::vector<std::size_t>& lines, std::optional<std::size_t> count,
                          std::string_view noun, std::size_t heading);
};

AnyNonogram read_non(ClueLines& lines);
AnyNonogram read_nin(ClueLines& lines);
AnyNonogram read_mk(ClueLines& lines);
AnyNonogram read_cwd(ClueLines& lines);
AnyNonogram read_g(ClueLines& lines);
AnyNonogram read_pattern(ClueLines& lines);
AnyNonogram read_xml(std::string_view bytes, const std::string& source);

}  // namespace tilecount::nonogram
