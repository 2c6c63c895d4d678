#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tilecount/filling.hpp"

namespace tilecount {

/// A nonogram whose runs have colours. Runs of different colours may touch, and those of one colour
/// may not. In its fillings '.' is the background, and each colour has its own letter.
struct ColourNonogram {
  static constexpr std::size_t most_colours = 31;

  struct Colour {
    char mark = 'a';        ///< A letter of ASCII.
    std::uint32_t rgb = 0;  ///< 0xRRGGBB.
  };
  struct Run {
    std::uint64_t length = 0;
    std::uint32_t colour = 0;  ///< An index into `colours`.

    friend bool operator==(const Run&, const Run&) = default;
  };
  using Clue = std::vector<Run>;

  std::vector<Colour> colours;
  std::vector<Clue> row_clues;
  std::vector<Clue> column_clues;
  Filling given = {};  ///< The cells already known, with '?' for the others; none if empty.
  std::string title = {};
  std::uint32_t background = 0xFFFFFF;

  /// The puzzle that a picture in the marks of these colours solves.
  static ColourNonogram of_picture(const Filling& picture, std::vector<Colour> colours);

  /// As for a FillingProblem.
  void give(const Filling& cells);

  [[nodiscard]] std::size_t rows() const { return row_clues.size(); }
  [[nodiscard]] std::size_t columns() const { return column_clues.size(); }
};

}  // namespace tilecount
