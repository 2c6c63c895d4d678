// A line is solved by running all states of its automaton at once, as bits: forwards for those that
// can be reached, then backwards for those that can also end well.

#include "methods/runs/grid.hpp"

#include <algorithm>

#include "instance/clues.hpp"

namespace tilecount::runs {
namespace {

Word if_may_be(Value value, Value wanted) { return (value & wanted) != 0 ? ~Word{0} : 0; }

std::vector<Word> entered_states(const Line& line) {
  const Value highest = std::ranges::max(line.inks, {}, &Line::Ink::colour).colour;
  std::vector<Word> table;
  for (int shift = 0; shift < static_cast<int>(std::bit_width(highest)); shift += 4) {
    for (Value bits = 0; bits < 16; ++bits) {
      for (std::size_t i = 0; i < line.words(); ++i) {
        table.push_back(line.gaps[i] & if_may_be(bits << shift, empty));
        for (const Line::Ink& ink : line.inks)
          table.back() |= ink.states[i] & if_may_be(bits << shift, ink.colour);
      }
    }
  }
  return table;
}

Line line_of(const ColourNonogram::Clue& clue, std::size_t first_cell, std::size_t stride,
             std::size_t length) {
  std::size_t states = 1;
  for (const ColourNonogram::Run& run : clue) states += run.length + 1;
  const std::vector<Word> none(words_for(states));
  Line line{static_cast<std::uint32_t>(first_cell),
            static_cast<std::uint32_t>(stride),
            static_cast<std::uint32_t>(length),
            static_cast<std::uint32_t>(states - 1),
            none,
            none,
            {}};
  std::size_t state = 0;
  for (std::size_t run = 0; run < clue.size(); ++run) {
    const Value colour = Value{2} << clue[run].colour;
    if (std::ranges::count(line.inks, colour, &Line::Ink::colour) == 0)
      line.inks.push_back({colour, none});
    Line::Ink& ink = *std::ranges::find(line.inks, colour, &Line::Ink::colour);
    if (run > 0 && clue[run - 1].colour != clue[run].colour) set_bit(line.skips.data(), state - 1);
    set_bit(line.gaps.data(), state++);
    for (std::uint64_t i = 0; i < clue[run].length; ++i) set_bit(ink.states.data(), state++);
  }
  set_bit(line.gaps.data(), state);
  if (clue.empty()) line.inks.push_back({0, none});
  if (line.inks.size() > 1) line.entered = entered_states(line);
  return line;
}

}  // namespace

std::size_t Line::after(std::size_t state, Value colour) const {
  const auto takes = [&](std::size_t next) {
    const auto ink = std::ranges::find(inks, colour, &Ink::colour);
    return next <= last_state &&
           (colour == empty ? test_bit(gaps.data(), next)
                            : ink != inks.end() && test_bit(ink->states.data(), next));
  };
  if (colour == empty && takes(state)) return state;
  if (takes(state + 1)) return state + 1;
  return test_bit(skips.data(), state) && takes(state + 2) ? state + 2 : last_state + 1;
}

Grid::Grid(const ColourNonogram& puzzle)
    : rows_(puzzle.rows()), marks_(marks_of(puzzle)), is_queued_(rows_ + puzzle.columns()) {
  const std::size_t width = puzzle.columns();
  for (std::size_t i = 0; i < rows_; ++i)
    lines_.push_back(line_of(puzzle.row_clues[i], i * width, 1, width));
  for (std::size_t j = 0; j < width; ++j)
    lines_.push_back(line_of(puzzle.column_clues[j], j, width, rows_));
  for (const std::string& row : starting_grid(puzzle)) {
    for (const char mark : row)
      values_.push_back(mark == '?' ? ~Value{0} >> (32 - colours())
                                    : Value{1} << marks_.find(mark));
  }
  for (std::size_t index = 0; index < lines_.size(); ++index) {
    live_.resize(std::max(live_.size(), (lines_[index].length + 1) * lines_[index].words()));
    enqueue(index);
  }
}

Cells Grid::open_cells() const {
  Cells cells;
  for (std::uint32_t cell = 0; cell < values_.size(); ++cell) {
    if (is_open(values_[cell])) cells.push_back(cell);
  }
  return cells;
}

Filling Grid::drawn(const Values& values) const {
  Filling filling(rows_);
  for (std::size_t cell = 0; cell < values.size(); ++cell)
    filling[cell / columns()] += is_open(values[cell]) ? '?' : marks_[colour_of(values[cell])];
  return filling;
}

void Grid::undo_to(std::size_t trail_size) {
  for (; trail_.size() > trail_size; trail_.pop_back())
    values_[trail_.back().cell] = trail_.back().before;
}

void Grid::enqueue(std::size_t line) {
  if (std::exchange(is_queued_[line], 1) == 0) queue_.push_back(static_cast<std::uint32_t>(line));
}

template <class Work>
bool Grid::by_kind_of(const Line& line, const Work& work) {
  const auto with = [&](auto is_plain) {
    return line.words() == 1 ? work(Words<1>{}, is_plain) : work(Words<0>{line.words()}, is_plain);
  };
  return line.inks.size() == 1 ? with(std::true_type()) : with(std::false_type());
}

template <bool IsPlain, std::size_t Fixed>
bool Grid::find_live_states(Words<Fixed> words, const Line& line) {
  const std::size_t size = words.size();
  const Value* values = values_.data() + line.first_cell;
  const Word* gaps = line.gaps.data();
  const Word* skips = line.skips.data();
  const Word* runs = line.inks.front().states.data();
  const Value first_ink = line.inks.front().colour;
  const Word* table = line.entered.data();
  const std::size_t fours = line.entered.size() / (16 * size);
  Word* live = live_.data();
  words.clear(live);
  live[0] = 1;
  for (std::size_t position = 0; position < line.length; ++position, live += size) {
    const Value value = values[position * line.stride];
    for (std::size_t i = 0; i < size; ++i) {
      Word next = live[i] << 1 | (i > 0 ? live[i - 1] >> 63 : 0) | (live[i] & gaps[i]);
      Word entered = 0;
      if constexpr (IsPlain) {
        entered = (runs[i] & if_may_be(value, first_ink)) | (gaps[i] & if_may_be(value, empty));
      } else {
        next |= (live[i] & skips[i]) << 2 | (i > 0 ? (live[i - 1] & skips[i - 1]) >> 62 : 0);
        for (std::size_t four = 0; four < fours; ++four)
          entered |= table[(16 * four + (value >> 4 * four & 15)) * size + i];
      }
      live[size + i] = next & entered;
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
      const Word above = i + 1 < size ? live[i + 1] : 0;
      const Word skipping = IsPlain ? 0 : (live[i] >> 2 | above << 62) & skips[i];
      before[i] &= live[i] >> 1 | above << 63 | (live[i] & gaps[i]) | skipping;
    }
  }
  return true;
}

template <bool IsPlain, std::size_t Fixed>
bool Grid::solve_line(Words<Fixed> words, std::size_t index) {
  const Line& line = lines_[index];
  if (!find_live_states<IsPlain>(words, line)) return false;
  const Word* gaps = line.gaps.data();
  const Word* runs = line.inks.front().states.data();
  const Value first_ink = line.inks.front().colour;
  for (std::size_t position = 0; position < line.length; ++position) {
    const std::uint32_t cell = line.cell(position);
    if (!IsPlain && !is_open(values_[cell])) continue;
    const Word* live = &live_[(position + 1) * words.size()];
    const Value value =
        IsPlain ? (words.meet(live, gaps) ? empty : 0) | (words.meet(live, runs) ? first_ink : 0)
                : line.value_in(words, live);
    if (value == values_[cell]) continue;
    trail_.push_back({cell, std::exchange(values_[cell], value), value});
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
    is_sound = by_kind_of(lines_[index], [&](auto words, auto is_plain) {
      return solve_line<is_plain()>(words, index);
    });
    if (!is_sound) failed_line_ = index;
  }
  queue_.clear();
  return is_sound;
}

bool Grid::assume(std::uint32_t cell, Value value) {
  trail_.push_back({cell, std::exchange(values_[cell], value), value});
  enqueue(cell / columns());
  enqueue(rows_ + cell % columns());
  return propagate();
}

bool Grid::assume_otherwise(std::size_t place) {
  const auto [cell, before, after] = trail_[place];
  undo_to(place);
  return assume(cell, before & ~after);
}

std::span<const Word> Grid::live_states(std::size_t index) {
  const Line& line = lines_[index];
  ++lines_solved_;
  by_kind_of(line,
             [&](auto words, auto is_plain) { return find_live_states<is_plain()>(words, line); });
  return std::span(live_).first((line.length + 1) * line.words());
}

}  // namespace tilecount::runs
