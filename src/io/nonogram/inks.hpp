#pragma once

#include <algorithm>
#include <map>
#include <optional>

#include "tilecount/parse.hpp"

namespace tilecount::nonogram {

using Clue = ColourNonogram::Clue;

/// "#f80", "ff8800" or a common name such as "orange".
std::optional<std::uint32_t> as_rgb(std::string_view text);
/// For a colour that has only a letter: "r" is red, and so on.
std::uint32_t usual_rgb(char32_t mark);

/// The colours of a file, by whatever it calls them. A run with no colour has the name "".
class Inks {
 public:
  explicit Inks(std::string source) : source_(std::move(source)) {}

  /// `mark` is the letter that the file would like it to have.
  void declare(const std::string& name, std::string_view mark, std::optional<std::uint32_t> rgb);
  [[nodiscard]] bool is_declared(const std::string& name) const { return declared_.contains(name); }
  /// Whether the colour is one of several that runs have.
  [[nodiscard]] bool is_one_of_several(const std::string& name) const {
    return used_.size() > 1 && std::ranges::count(used_, name) > 0;
  }
  /// Numbers them as they are used.
  std::uint32_t index_of(const std::string& name);

  /// The clues of rows of cells, each of which is such an index, or absent for the background.
  using Cells = std::vector<std::vector<std::optional<std::uint32_t>>>;
  static std::array<std::vector<Clue>, 2> clues_of(const Cells& cells);

  /// A plain one unless two colours were used. Given cells have the file's own marks, '.' and '?'.
  [[nodiscard]] AnyNonogram puzzle(std::vector<Clue> rows, std::vector<Clue> columns,
                                   std::string title = {}, Filling given = {}) const;

  std::uint32_t background = 0xFFFFFF;

 private:
  struct Declared {
    std::string mark;
    std::optional<std::uint32_t> rgb;
  };

  [[nodiscard]] Declared entry_of(const std::string& name) const;
  void require_both_ways(const ColourNonogram& puzzle) const;

  std::string source_;
  std::map<std::string, Declared> declared_;
  std::vector<std::string> used_;
};

}  // namespace tilecount::nonogram
