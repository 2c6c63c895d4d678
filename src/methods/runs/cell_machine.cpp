// Counts a nonogram's solutions by a sweep. Each line's clue is an automaton that reads the line's
// cells, so all that the rest of the grid need know of the cells so far is the state of each
// automaton.

#include "methods/runs/cell_machine.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tilecount::runs {

CellMachine::Crossing CellMachine::crossing_at(Grid& grid, std::size_t index, std::size_t position,
                                               std::span<const Word> live) {
  const Line& line = grid.lines()[index];
  const auto is_live = [&](std::size_t place, std::size_t state) {
    return state <= line.last_state && test_bit(&live[place * line.words()], state);
  };
  std::size_t end = position + 1;
  while (end < line.length && !is_open(grid[line.cell(end)])) ++end;
  std::vector<std::uint16_t> number_at_end{0};
  for (std::size_t state = 0; state < line.last_state; ++state) {
    const bool counts = end < line.length && is_live(end, state);
    number_at_end.push_back(static_cast<std::uint16_t>(number_at_end.back() + (counts ? 1 : 0)));
  }

  Crossing crossing{index, {}, {}};
  for (std::size_t first = 0; first <= line.last_state; ++first) {
    if (!is_live(position, first)) continue;
    for (std::uint32_t colour = 0; colour < grid.colours(); ++colour) {
      std::size_t state = line.after(first, Value{1} << colour);
      std::size_t place = position + 1;
      for (; place < end && is_live(place, state); ++place)
        state = line.after(state, grid[line.cell(place)]);
      crossing.next.push_back(is_live(place, state) ? number_at_end[state] : dead);
    }
  }
  return crossing;
}

// The logarithm of a bound on the states at the widest step.
double CellMachine::most_disorder(std::size_t lines) const {
  std::vector<double> of_line(lines);
  double sum = 0;
  double most = 0;
  for (const Step& step : steps_) {
    for (const Crossing& crossing : step.crossings) {
      std::uint16_t last = 0;
      for (const std::uint16_t next : crossing.next)
        last = next == dead ? last : std::max(last, next);
      // Rounded, so that no machine's last digit can change the direction.
      const double disorder = std::round(64 * std::log2(last + 1.0));
      sum += disorder - std::exchange(of_line[crossing.line], disorder);
    }
    most = std::max(most, sum);
  }
  return most;
}

CellMachine::CellMachine(Grid& grid, const Cells& part) : colours_(grid.colours()) {
  std::map<std::size_t, std::vector<Word>> live;
  const auto crossing = [&](std::size_t line, std::size_t position) {
    std::vector<Word>& states = live[line];
    if (states.empty()) std::ranges::copy(grid.live_states(line), std::back_inserter(states));
    return crossing_at(grid, line, position, states);
  };
  for (const std::uint32_t cell : part) {
    const std::size_t row = cell / grid.columns();
    const std::size_t column = cell % grid.columns();
    steps_.push_back({cell, {crossing(row, column), crossing(grid.rows() + column, row)}});
  }
  const auto sort_by = [&](std::size_t side) {
    std::ranges::stable_sort(steps_, {},
                             [&](const Step& step) { return step.crossings[side].line; });
  };
  const double by_rows = most_disorder(grid.lines().size());
  sort_by(1);
  const std::size_t along = most_disorder(grid.lines().size()) < by_rows ? 1 : 0;
  sort_by(along);

  // The lines that the sweep runs along are done one at a time, so they share a field.
  const auto slot_of = [&](const Step& step, std::size_t side) {
    return side == along ? grid.lines().size() : step.crossings[side].line;
  };
  std::vector<std::size_t> most_states(grid.lines().size() + 1, 1);
  for (const Step& step : steps_) {
    for (std::size_t side = 0; side < 2; ++side) {
      std::size_t& most = most_states[slot_of(step, side)];
      most = std::max(most, step.crossings[side].next.size() / colours_);
    }
  }
  std::size_t bits = 0;
  std::vector<Field> fields;
  fields.reserve(most_states.size());
  for (const std::size_t most : most_states) fields.push_back(Field::append(bits, most - 1));
  key_words_ = words_for(bits);
  for (Step& step : steps_) {
    for (std::size_t side = 0; side < 2; ++side)
      step.crossings[side].field = fields[slot_of(step, side)];
  }
}

std::vector<Word> CellMachine::prepare(std::size_t step) {
  std::vector<Word> kept(key_words_, ~Word{0});
  for (const Crossing& crossing : steps_[step].crossings) crossing.field.set(kept.data(), 0);
  return kept;
}

void CellMachine::expand(std::size_t step, const Word* key, Successors& successors) const {
  const auto& [row, column] = steps_[step].crossings;
  const std::uint16_t* in_row = &row.next[row.field.get(key) * colours_];
  const std::uint16_t* in_column = &column.next[column.field.get(key) * colours_];
  const std::uint32_t labels_before = steps_[step].cell * (colours_ - 1);
  for (std::uint32_t colour = 0; colour < colours_; ++colour) {
    if (in_row[colour] == dead || in_column[colour] == dead) continue;
    Word* successor = successors.add(key, key_words_, colour == 0 ? 0 : labels_before + colour);
    row.field.set(successor, in_row[colour]);
    column.field.set(successor, in_column[colour]);
  }
}

Packet CellMachine::layout() const {
  Packet packet = Machine::layout();
  for (const Step& step : steps_) {
    for (const Crossing& crossing : step.crossings) {
      crossing.field.add_to(packet.add(step.cell));
      for (const std::uint16_t next : crossing.next) packet.add(next);
    }
  }
  return packet;
}

}  // namespace tilecount::runs
