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
  // The state after a cell; it is live only if the cell may have that value.
  const auto after = [&](std::size_t state, Value value) -> std::size_t {
    const bool stays = value == empty && test_bit(line.gaps.data(), state);
    const std::size_t next = stays ? state : state + 1;
    const bool is_gap = next <= line.last_state && test_bit(line.gaps.data(), next);
    return is_gap == (value == empty) ? next : dead;
  };
  std::size_t end = position + 1;
  while (end < line.length && grid[line.cell(end)] != open) ++end;
  std::vector<std::uint16_t> number_at_end{0};
  for (std::size_t state = 0; state < line.last_state; ++state) {
    const bool counts = end < line.length && is_live(end, state);
    number_at_end.push_back(static_cast<std::uint16_t>(number_at_end.back() + (counts ? 1 : 0)));
  }

  Crossing crossing{index, {}, {}};
  for (std::size_t first = 0; first <= line.last_state; ++first) {
    if (!is_live(position, first)) continue;
    std::array<std::uint16_t, 2>& next = crossing.next.emplace_back();
    for (const Value value : {empty, filled}) {
      std::size_t state = after(first, value);
      std::size_t place = position + 1;
      for (; place < end && is_live(place, state); ++place)
        state = after(state, grid[line.cell(place)]);
      next[value - 1U] = is_live(place, state) ? number_at_end[state] : dead;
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
      for (const auto& [on_empty, on_filled] : crossing.next) {
        last = std::max(
            {last, on_empty == dead ? last : on_empty, on_filled == dead ? last : on_filled});
      }
      // Rounded, so that no machine's last digit can change the direction.
      const double disorder = std::round(64 * std::log2(last + 1.0));
      sum += disorder - std::exchange(of_line[crossing.line], disorder);
    }
    most = std::max(most, sum);
  }
  return most;
}

CellMachine::CellMachine(Grid& grid, const Cells& part) {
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
      most = std::max(most, step.crossings[side].next.size());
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
  const std::array<std::uint16_t, 2> in_row = row.next[row.field.get(key)];
  const std::array<std::uint16_t, 2> in_column = column.next[column.field.get(key)];
  for (std::uint32_t fills = 0; fills < 2; ++fills) {
    if (in_row[fills] == dead || in_column[fills] == dead) continue;
    Word* successor = successors.add(key, key_words_, fills * (steps_[step].cell + 1));
    row.field.set(successor, in_row[fills]);
    column.field.set(successor, in_column[fills]);
  }
}

Packet CellMachine::layout() const {
  Packet packet = Machine::layout();
  for (const Step& step : steps_) {
    for (const Crossing& crossing : step.crossings) {
      crossing.field.add_to(packet.add(step.cell));
      for (const auto& [on_empty, on_filled] : crossing.next) packet.add(on_empty).add(on_filled);
    }
  }
  return packet;
}

}  // namespace tilecount::runs
