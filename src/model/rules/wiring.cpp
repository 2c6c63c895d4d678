// Turns constraints into cells and placements, so that every method can count under a rule.
//
// The constraints that end at one variable make up one automaton, whose state is handed on by
// wires. Each of its layers is a cell, with a placement for each move, which reads the state and
// the variable's letter, and writes the next state. On a cut, a sweep then holds just the states of
// the automata that have begun.

#include "model/rules/wiring.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "model/rules/automaton.hpp"
#include "model/wire.hpp"
#include "runtime/fail.hpp"

namespace tilecount::rules {
namespace {

using Numbers = std::vector<std::uint32_t>;

std::uint32_t bits_for(std::size_t values) {
  return static_cast<std::uint32_t>(std::bit_width(std::max<std::size_t>(values, 1) - 1));
}

std::uint32_t count_of(const Numbers& classes) { return std::ranges::max(classes) + 1; }

class Wirer {
 public:
  Wirer(const Constrained& problem, const SweepOrder& order)
      : problem_(problem),
        order_(order),
        positions_(order.positions()),
        readings_(positions_.size()) {
    classify_letters();
    add_automata();
    add_outputs();
  }

  Wired wire() && {
    Cover& cover = wired_.cover = problem_.cover;
    cover.placements.clear();
    cover.covered.clear();
    std::vector<Wire> letters(positions_.size());
    for (std::size_t variable = 0; variable < letters.size(); ++variable) {
      if (!readings_[variable].empty())
        letters[variable] = new_wire(count_of(classes_of(variable)));
    }
    for (const Placement& placement : problem_.cover.placements) {
      const std::span<const std::uint32_t> variables = problem_.cover.cells_of(placement);
      under_.assign(variables.begin(), variables.end());
      for (std::size_t i = 0; i < variables.size(); ++i) {
        if (letters[variables[i]].bits == 0) continue;
        letters[variables[i]].write(classes_of(variables[i])[problem_.letters[placement.begin + i]],
                                    under_);
      }
      cover.add(placement, under_);
    }
    lay_out(letters);
    if (!cover.weight_indexes.empty()) cover.weight_indexes.resize(cover.placements.size());
    cover.wire_cells = cover.cells - positions_.size();
    for (const Wire& output : std::span(states_).last(problem_.outputs.size()))
      output.read(0, wired_.outputs.emplace_back());
    return std::move(wired_);
  }

 private:
  /// One automaton's look at a variable.
  struct Reading {
    std::size_t automaton;
    const Automaton::Layer* layer;
  };

  [[nodiscard]] const Numbers& classes_of(std::size_t variable) const {
    return classes_[kind_of_[variable]];
  }

  void classify_letters() {
    const Lists scores = problem_.scores_by_variable();
    Numbered<Numbers> kinds;
    for (std::size_t variable = 0; variable < positions_.size(); ++variable) {
      Numbers used(scores[variable].begin(), scores[variable].end());
      std::ranges::sort(used);
      used.erase(std::unique(used.begin(), used.end()), used.end());
      kind_of_.push_back(kinds.number_of(used));
      if (kinds.size() > classes_.size())
        classes_.push_back(used.empty() ? Numbers() : letter_classes(used, problem_.constraints));
    }
  }

  // Each variable meets the automaton that ends there first, which cuts dead ends short.
  void add_automata() {
    const std::vector<Constraint>& all = problem_.constraints.all;
    const Lists ending = problem_.constraints.by_last_position(positions_);
    Numbers places;
    for (std::size_t end = 0; end < positions_.size(); ++end) {
      places.clear();
      for (const std::uint32_t index : ending[end]) {
        for (const Term& term : all[index].terms) places.push_back(positions_[term.variable]);
      }
      std::ranges::sort(places);
      places.erase(std::unique(places.begin(), places.end()), places.end());
      for (const Automaton& automaton : automata_for(ending[end], places)) {
        for (std::size_t i = 0; i < places.size(); ++i) {
          if (!automaton.layers[i].is_idle())
            add_reading(order_.cells[places[i]], automaton.layers[i]);
          if (automaton.layers[i].states == 0) break;
        }
        states_.emplace_back();
      }
    }
  }

  void add_reading(std::uint32_t variable, const Automaton::Layer& layer) {
    constexpr double most_entries = 2e8;
    readings_[variable].push_back({states_.size(), &layer});
    entries_ += static_cast<double>(layer.moves.size()) *
                (1 + bits_for(layer.states) + bits_for(layer.letters));
    if (entries_ <= most_entries) return;
    past_limit(
        "the rule is too large to tabulate on this board: its moves are past the limit of {:.2g} "
        "entries; a smaller board or window would help",
        most_entries);
  }

  // Away from the edges all cells have the same constraints, so few automata are ever made.
  const std::vector<Automaton>& automata_for(std::span<const std::uint32_t> indexes,
                                             const Numbers& places) {
    std::vector<Constraint> shapes;  // whose variables are indexes into `places`
    for (const std::uint32_t index : indexes) {
      Constraint& shape = shapes.emplace_back(problem_.constraints.all[index]);
      for (Term& term : shape.terms) {
        term.variable = static_cast<std::uint32_t>(
            std::ranges::lower_bound(places, positions_[term.variable]) - places.begin());
      }
      std::ranges::sort(shape.terms);
    }
    std::ranges::sort(shapes);
    Numbers kinds;
    for (const std::uint32_t place : places) kinds.push_back(kind_of_[order_.cells[place]]);
    const auto [entry, is_new] = automata_.try_emplace({kinds, shapes});
    if (!is_new) return entry->second;

    constexpr std::size_t most_shared_states = 512;
    std::vector<Automaton>& automata = entry->second;
    for (const Constraint& shape : shapes) {
      Automaton own = Automaton::of_sum(scores_by_class(shape.terms, kinds),
                                        problem_.constraints.allowed[shape.allowed]);
      std::optional<Automaton> both;
      if (!automata.empty()) both = Automaton::of_both(automata.back(), own, most_shared_states);
      if (both) automata.pop_back();
      automata.push_back(both ? std::move(*both) : std::move(own));
    }
    return automata;
  }

  [[nodiscard]] std::vector<Scores> scores_by_class(std::span<const Term> terms,
                                                    const Numbers& kinds) const {
    std::vector<Scores> sums;
    for (const std::uint32_t kind : kinds) sums.emplace_back(count_of(classes_[kind]));
    for (const auto& [layer, scores] : terms) {
      const Numbers& classes = classes_[kinds[layer]];
      // Classes are numbered as they come, so this takes the first letter of each.
      for (std::size_t letter = 0, next = 0; letter < classes.size(); ++letter) {
        if (classes[letter] == next)
          sums[layer][next++] += problem_.constraints.scores[scores][letter];
      }
    }
    return sums;
  }

  // An output is an automaton whose one move writes the code, which nothing reads.
  void add_outputs() {
    output_layers_.reserve(problem_.outputs.size());
    for (const auto& [variable, codes] : problem_.outputs) {
      const Scores moves = scores_by_class(std::array{Term{0, codes}}, {kind_of_[variable]})[0];
      Automaton::Layer& layer = output_layers_.emplace_back();
      layer.moves.assign(moves.begin(), moves.end());
      layer.letters = static_cast<std::uint32_t>(moves.size());
      layer.states = 1;
      layer.next_states = count_of(layer.moves);
      add_reading(variable, layer);
      states_.emplace_back();
    }
  }

  Wire new_wire(std::size_t values) {
    const Wire wire{static_cast<std::uint32_t>(wired_.cover.cells), bits_for(values)};
    wired_.cover.cells += wire.bits;
    return wire;
  }

  void lay_out(const std::vector<Wire>& letters) {
    SweepOrder& order = wired_.order = {order_.name, {}};
    Numbers ends{0};
    for (const std::uint32_t variable : order_.cells) {
      order.cells.push_back(variable);
      Wire letter = letters[variable];
      for (const Reading& reading : readings_[variable])
        add_moves(reading, letter, &reading == &readings_[variable].back());
      ends.push_back(static_cast<std::uint32_t>(order.cells.size()));
    }
    for (const std::uint32_t end : order_.step_ends) order.step_ends.push_back(ends[end]);
    for (const std::uint32_t end : order_.slice_ends) order.slice_ends.push_back(ends[end]);
  }

  // A wire comes in the order just after the cell that reads it. `letter` moves on to the next.
  void add_moves(const Reading& reading, Wire& letter, bool is_last) {
    const Automaton::Layer& layer = *reading.layer;
    const auto cell = static_cast<std::uint32_t>(wired_.cover.cells++);
    const Wire letter_in = std::exchange(letter, new_wire(is_last ? 1 : layer.letters));
    Wire& state_out = states_[reading.automaton];
    const Wire state_in = std::exchange(state_out, new_wire(layer.next_states));
    wired_.order.cells.push_back(cell);
    letter_in.read(0, wired_.order.cells);
    state_in.read(0, wired_.order.cells);
    const auto bookkeeping = static_cast<std::uint32_t>(wired_.cover.limits.size() - 1);
    for (std::uint32_t state = 0; state < layer.states; ++state) {
      for (std::uint32_t held = 0; held < layer.letters; ++held) {
        if (layer.next(state, held) == Automaton::rejected) continue;
        under_.assign(1, cell);
        letter_in.read(held, under_);
        state_in.read(state, under_);
        letter.write(held, under_);
        state_out.write(layer.next(state, held), under_);
        wired_.cover.add({.piece = bookkeeping}, under_);
      }
    }
  }

  const Constrained& problem_;
  const SweepOrder& order_;
  Numbers positions_;
  Numbers kind_of_;               // variables with the same scores are of one kind
  std::vector<Numbers> classes_;  // for each kind
  std::map<std::pair<Numbers, std::vector<Constraint>>, std::vector<Automaton>> automata_;
  std::vector<Automaton::Layer> output_layers_;
  std::vector<std::vector<Reading>> readings_;  // for each variable
  std::vector<Wire> states_;                    // for each automaton, the last one written
  double entries_ = 0;
  Wired wired_;
  Numbers under_;
};

}  // namespace

std::vector<std::uint32_t> letter_classes(std::span<const std::uint32_t> scores,
                                          const Constraints& constraints) {
  Numbered<Scores> columns;
  std::vector<std::uint32_t> classes;
  for (std::size_t letter = 0; letter < constraints.scores[scores.front()].size(); ++letter) {
    Scores column;
    for (const std::uint32_t each : scores) column.push_back(constraints.scores[each][letter]);
    classes.push_back(columns.number_of(column));
  }
  return classes;
}

Wired wire(const Constrained& problem, const SweepOrder& order) {
  return Wirer(problem, order).wire();
}

}  // namespace tilecount::rules
