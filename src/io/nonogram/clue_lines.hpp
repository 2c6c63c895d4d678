#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/text.hpp"
#include "tilecount/filling.hpp"

namespace tilecount::nonogram {

using Clue = std::vector<std::uint64_t>;

[[noreturn]] void refuse_colour(const std::string& source);
[[noreturn]] void refuse_triangles(const std::string& source);

/// Reads the clues of a file that has one on each line, and refuses it if they have two colours.
class ClueLines {
 public:
  explicit ClueLines(const Text& read) : text(read) {}

  const Text& text;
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

 private:
  std::optional<char32_t> colour_;
};

FillingProblem read_non(const Text& text);
FillingProblem read_nin(const Text& text);
FillingProblem read_mk(const Text& text);
FillingProblem read_cwd(const Text& text);
FillingProblem read_g(const Text& text);
FillingProblem read_pattern(const Text& text);
FillingProblem read_xml(std::string_view bytes, const std::string& source);

}  // namespace tilecount::nonogram
