// A line is solved by running all states of its automaton at once, as bits: forwards for those that
// can be reached, then backwards for those that can also end well.

#include "methods/runs/grid.hpp"

#include <algorithm>

namespace tilecount::runs {
namespace {

Line line_of(const std::vector<std::uint64_t>& clue, std::size_t first_cell, std::size_t stride,
             std::size_t length) {
  std::size_t states = 1;
  for (const std::uint64_t run : clue) states += run + 1;
  Line line{static_cast<std::uint32_t>(first_cell), static_cast<std::uint32_t>(stride),
            static_cast<std::uint32_t>(length),     static_cast<std::uint32_t>(states - 1),
            std::vector<Word>(words_for(states)),   std::vector<Word>(words_for(states))};
  std::size_t state = 0;
  for (const std::uint64_t run : clue) {
    set_bit(line.gaps.data(), state++);
    for (std::uint64_t i = 0; i < run; ++i) set_bit(line.runs.data(), state++);
  }
  set_bit(line.gaps.data(), state);
  return line;
}

Word if_may_be(Value value, Value wanted) { return (value & wanted) != 0 ? ~Word{0} : 0; }

}  // namespace

Grid::Grid(const RunClues& clues, const Filling& given)
    : rows_(clues.rows.size()), is_queued_(rows_ + clues.columns.size()) {
  const std::size_t width = clues.columns.size();
  for (std::size_t i = 0; i < rows_; ++i)
    lines_.push_back(line_of(clues.rows[i], i * width, 1, width));
  for (std::size_t j = 0; j < width; ++j)
    lines_.push_back(line_of(clues.columns[j], j, width, rows_));
  for (const std::string& row : given) {
    for (const char mark : row)
      values_.push_back(mark == '?' ? open : mark == '#' ? filled : empty);
  }
  for (std::size_t index = 0; index < lines_.size(); ++index) {
    live_.resize(std::max(live_.size(), (lines_[index].length + 1) * lines_[index].words()));
    enqueue(index);
  }
}

Cells Grid::open_cells() const {
  Cells cells;
  for (std::uint32_t cell = 0; cell < values_.size(); ++cell) {
    if (values_[cell] == open) cells.push_back(cell);
  }
  return cells;
}

Filling Grid::drawn(const Values& values) const {
  Filling filling(rows_);
  for (std::size_t cell = 0; cell < values.size(); ++cell)
    filling[cell / columns()] += " .#?"[values[cell]];
  return filling;
}

void Grid::undo_to(std::size_t trail_size) {
  for (; trail_.size() > trail_size; trail_.pop_back()) values_[trail_.back()] = open;
}

void Grid::enqueue(std::size_t line) {
  if (std::exchange(is_queued_[line], 1) == 0) queue_.push_back(static_cast<std::uint32_t>(line));
}

template <std::size_t Fixed>
bool Grid::find_live_states(Words<Fixed> words, const Line& line) {
  const std::size_t size = words.size();
  const Value* values = values_.data() + line.first_cell;
  const Word* gaps = line.gaps.data();
  const Word* runs = line.runs.data();
  Word* live = live_.data();
  words.clear(live);
  live[0] = 1;
  for (std::size_t position = 0; position < line.length; ++position, live += size) {
    const Value value = values[position * line.stride];
    for (std::size_t i = 0; i < size; ++i) {
      const Word next = live[i] << 1 | (i > 0 ? live[i - 1] >> 63 : 0);
      live[size + i] = ((live[i] | next) & gaps[i] & if_may_be(value, empty)) |
                       (next & runs[i] & if_may_be(value, filled));
    }
  }
  // Only the last two states end well.
  const std::size_t first_good = std::max(line.last_state, 1U) - 1;
  std::fill_n(live, first_good / 64, 0);
  live[first_good / 64] &= ~Word{0} << first_good % 64;
  if (words.is_zero(live)) return false;
  for (; live != live_.data(); live -= size) {
    Word* before = live - size;
    for (std::size_t i = 0; i < size; ++i) {
      before[i] &= live[i] >> 1 | (i + 1 < size ? live[i + 1] << 63 : 0) | (live[i] & gaps[i]);
    }
  }
  return true;
}

template <std::size_t Fixed>
bool Grid::solve_line(Words<Fixed> words, std::size_t index) {
  const Line& line = lines_[index];
  if (!find_live_states(words, line)) return false;
  for (std::size_t position = 0; position < line.length; ++position) {
    const Value value = line.value_in(words, &live_[(position + 1) * words.size()]);
    const std::uint32_t cell = line.cell(position);
    if (value == values_[cell]) continue;
    values_[cell] = value;
    trail_.push_back(cell);
    enqueue(index < rows_ ? rows_ + position : position);
  }
  return true;
}

bool Grid::propagate() {
  bool is_sound = true;
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const std::size_t index = queue_[next];
    is_queued_[index] = 0;
    if (!is_sound) continue;
    ++lines_solved_;
    const std::size_t words = lines_[index].words();
    is_sound = words == 1 ? solve_line(Words<1>{}, index) : solve_line(Words<0>{words}, index);
    if (!is_sound) failed_line_ = index;
  }
  queue_.clear();
  return is_sound;
}

bool Grid::assume(std::uint32_t cell, Value value) {
  values_[cell] = value;
  trail_.push_back(cell);
  enqueue(cell / columns());
  enqueue(rows_ + cell % columns());
  return propagate();
}

std::span<const Word> Grid::live_states(std::size_t index) {
  const Line& line = lines_[index];
  ++lines_solved_;
  if (line.words() == 1) {
    find_live_states(Words<1>{}, line);
  } else {
    find_live_states(Words<0>{line.words()}, line);
  }
  return std::span(live_).first((line.length + 1) * line.words());
}

}  // namespace tilecount::runs
