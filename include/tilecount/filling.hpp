#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace tilecount {

// Rows run from the top and are read from the left; columns run from the left and are read from the
// top.

/// Each line starts with exactly so many filled cells, then an empty one or the edge; the rest of
/// the line is free.
struct LeadingClues {
  std::vector<std::uint64_t> rows;
  std::vector<std::uint64_t> columns;
};

/// Each line has so many filled cells.
struct SumClues {
  std::vector<std::uint64_t> rows;
  std::vector<std::uint64_t> columns;
};

/// A nonogram: the lengths of each line's runs of filled cells, none of them 0.
struct RunClues {
  std::vector<std::vector<std::uint64_t>> rows;
  std::vector<std::vector<std::uint64_t>> columns;
};

using Clues = std::variant<LeadingClues, SumClues, RunClues>;

/// A string for each row: '#' is filled, '.' is empty and, where that is allowed, '?' is open.
using Filling = std::vector<std::string>;

enum class ClueType { leading, sums, runs };

/// The clues that a picture of '#' and '.' meets.
Clues clues_of(const Filling& picture, ClueType type);

/// A grid to fill under row and column clues.
struct FillingProblem {
  /// The longest side of a nonogram, and the most cells in any grid that must be held in memory.
  static constexpr std::size_t longest_nonogram_side = 1000;
  static constexpr std::size_t most_cells = 25'000'000;

  Clues clues;
  Filling given = {};  ///< The cells already known; none if empty.
  std::string title = {};

  /// Adds to the given cells. Throws if they are of another size than the grid, or contradict
  /// those.
  void give(const Filling& cells);

  [[nodiscard]] std::size_t rows() const;
  [[nodiscard]] std::size_t columns() const;
};

}  // namespace tilecount
