#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sweep/words.hpp"
#include "tilecount/filling.hpp"

namespace tilecount::runs {

/// What a cell may still be, as a set.
enum Value : std::uint8_t { empty = 1, filled = 2, open = 3 };

inline Value opposite(Value value) { return static_cast<Value>(value ^ open); }

using Values = std::vector<Value>;
using Cells = std::vector<std::uint32_t>;

/// A row or a column. Its automaton has a state for each filled cell of the clue and for each gap,
/// those at both ends included. A state follows the one before it, and a gap also follows itself.
struct Line {
  std::uint32_t first_cell;
  std::uint32_t stride;
  std::uint32_t length;
  std::uint32_t last_state;
  std::vector<Word> gaps;  ///< As a set of states.
  std::vector<Word> runs;

  [[nodiscard]] std::uint32_t cell(std::size_t position) const {
    return first_cell + static_cast<std::uint32_t>(position) * stride;
  }
  /// What the cell may be that leads to one of these states.
  template <std::size_t Fixed>
  [[nodiscard]] Value value_in(Words<Fixed> size, const Word* states) const {
    return static_cast<Value>((size.meet(states, gaps.data()) ? empty : 0) |
                              (size.meet(states, runs.data()) ? filled : 0));
  }
  [[nodiscard]] std::size_t words() const { return gaps.size(); }
};

/// A nonogram being solved. Cells are numbered in reading order, and lines rows first.
class Grid {
 public:
  /// Every clue must fit its line. Nothing is propagated yet.
  Grid(const RunClues& clues, const Filling& given);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return lines_.size() - rows_; }
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  [[nodiscard]] const Values& values() const { return values_; }
  Value operator[](std::size_t cell) const { return values_[cell]; }
  [[nodiscard]] Cells open_cells() const;
  [[nodiscard]] Filling drawn(const Values& values) const;

  /// The cells that have been set, in turn.
  [[nodiscard]] const Cells& trail() const { return trail_; }
  void undo_to(std::size_t trail_size);

  /// Sets an open cell, and all that then follows from single lines. False on a contradiction.
  bool assume(std::uint32_t cell, Value value);
  bool propagate();
  /// The line that had no filling at the last contradiction.
  [[nodiscard]] std::size_t failed_line() const { return failed_line_; }
  [[nodiscard]] std::uint64_t lines_solved() const { return lines_solved_; }

  /// The states that some filling of the line has before each cell, and at the end. They are valid
  /// until the next call of anything here.
  std::span<const Word> live_states(std::size_t index);

 private:
  template <std::size_t Fixed>
  bool find_live_states(Words<Fixed> words, const Line& line);
  template <std::size_t Fixed>
  bool solve_line(Words<Fixed> words, std::size_t index);
  void enqueue(std::size_t line);

  std::size_t rows_;
  std::vector<Line> lines_;
  Values values_;
  Cells trail_;
  Cells queue_;
  std::vector<std::uint8_t> is_queued_;
  std::vector<Word> live_;
  std::size_t failed_line_ = 0;
  std::uint64_t lines_solved_ = 0;
};

}  // namespace tilecount::runs
