#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sweep/words.hpp"
#include "tilecount/colour_nonogram.hpp"

namespace tilecount::runs {

/// What a cell may still be, as a set of colours. Bit 0 is the background, and bit i + 1 colour i.
using Value = std::uint32_t;

inline constexpr Value empty = 1;

constexpr bool is_open(Value value) { return (value & (value - 1)) != 0; }
/// The number of a settled cell's bit.
constexpr std::uint32_t colour_of(Value value) {
  return static_cast<std::uint32_t>(std::countr_zero(value));
}

using Values = std::vector<Value>;
using Cells = std::vector<std::uint32_t>;

/// A row or a column. Its automaton has a state for each filled cell of the clue and for each gap,
/// those at both ends included. A state follows the one before it, and a gap also follows itself.
/// The gap between two colours can be skipped.
struct Line {
  struct Ink {
    Value colour;
    std::vector<Word> states;
  };

  std::uint32_t first_cell;
  std::uint32_t stride;
  std::uint32_t length;
  std::uint32_t last_state;
  std::vector<Word> gaps;   ///< As a set of states.
  std::vector<Word> skips;  ///< The states before a gap that can be skipped.
  std::vector<Ink> inks;    ///< At least one.
  /// The states that a cell can lead to, for each four bits of its value and their 16 settings.
  std::vector<Word> entered = {};

  [[nodiscard]] std::uint32_t cell(std::size_t position) const {
    return first_cell + static_cast<std::uint32_t>(position) * stride;
  }
  /// What the cell may be that leads to one of these states.
  template <std::size_t Fixed>
  [[nodiscard]] Value value_in(Words<Fixed> size, const Word* states) const {
    Value value = size.meet(states, gaps.data()) ? empty : 0;
    for (const Ink& ink : inks) value |= size.meet(states, ink.states.data()) ? ink.colour : 0;
    return value;
  }
  /// The state after a cell of this colour; above the last if there is none.
  [[nodiscard]] std::size_t after(std::size_t state, Value colour) const;
  [[nodiscard]] std::size_t words() const { return gaps.size(); }
};

/// A nonogram being solved. Cells are numbered in reading order, and lines rows first.
class Grid {
 public:
  /// A cell's set, before and after it was narrowed.
  struct Change {
    std::uint32_t cell;
    Value before;
    Value after;
  };

  /// Every clue must fit its line. Nothing is propagated yet.
  explicit Grid(const ColourNonogram& puzzle);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return lines_.size() - rows_; }
  /// With the background.
  [[nodiscard]] std::uint32_t colours() const { return static_cast<std::uint32_t>(marks_.size()); }
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  [[nodiscard]] const Values& values() const { return values_; }
  Value operator[](std::size_t cell) const { return values_[cell]; }
  [[nodiscard]] Cells open_cells() const;
  [[nodiscard]] Filling drawn(const Values& values) const;
  /// For a diagram of solutions: 0 for the background, and else one for each cell and colour.
  [[nodiscard]] std::uint32_t label_of(std::uint32_t cell, Value colour) const {
    return colour == empty ? 0 : cell * (colours() - 1) + colour_of(colour);
  }

  [[nodiscard]] const std::vector<Change>& trail() const { return trail_; }
  void undo_to(std::size_t trail_size);

  /// Narrows an open cell to some of its colours, and does all that then follows from single lines.
  /// False on a contradiction.
  bool assume(std::uint32_t cell, Value value);
  /// Undoes the change at this place in the trail, and assumes the colours that it ruled out.
  bool assume_otherwise(std::size_t place);
  bool propagate();
  /// The line that had no filling at the last contradiction.
  [[nodiscard]] std::size_t failed_line() const { return failed_line_; }
  [[nodiscard]] std::uint64_t lines_solved() const { return lines_solved_; }

  /// The states that some filling of the line has before each cell, and at the end. They are valid
  /// until the next call of anything here.
  std::span<const Word> live_states(std::size_t index);

 private:
  /// Calls `work` with the line's size in words, and with whether it has just one ink.
  template <class Work>
  static bool by_kind_of(const Line& line, const Work& work);
  template <bool IsPlain, std::size_t Fixed>
  bool find_live_states(Words<Fixed> words, const Line& line);
  template <bool IsPlain, std::size_t Fixed>
  bool solve_line(Words<Fixed> words, std::size_t index);
  void enqueue(std::size_t line);

  std::size_t rows_;
  std::string marks_;
  std::vector<Line> lines_;
  Values values_;
  std::vector<Change> trail_;
  Cells queue_;
  std::vector<std::uint8_t> is_queued_;
  std::vector<Word> live_;
  std::size_t failed_line_ = 0;
  std::uint64_t lines_solved_ = 0;
};

}  // namespace tilecount::runs
