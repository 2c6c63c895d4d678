// Runs the broken-profile DP through one leg with names in place of counts. A state that is reached
// in just one way takes over its source's name, at no cost, and a sum that is needed twice is made
// once. For hard squares, under half of the states then need any work in a step.

#include "methods/ranked/circuit.hpp"

#include <algorithm>
#include <map>

namespace tilecount::ranked {
namespace {

std::array<Word, 3> key_of(Mask mask, std::uint32_t weight = 0) {
  return {static_cast<Word>(mask), static_cast<Word>(mask >> 64), weight};
}

/// The factor of all ways that lead to one mask with one degree.
using Outcomes = std::map<std::pair<Mask, std::int64_t>, Integer>;

Outcomes outcomes_of(const Leg::Step& step, Mask start, const std::vector<Weight>& weights) {
  Outcomes now{{{start, 0}, 1}};
  for (const auto& [bit, options] : step) {
    Outcomes next;
    for (const auto& [state, factor] : now) {
      const auto [mask, degree] = state;
      if ((mask & bit) != 0) next[{mask ^ bit, degree}] += factor;
      for (const auto& [cells, weight] : options) {
        if ((mask & cells) == 0)
          next[{(mask | cells) ^ bit, degree + weights[weight].degree}] +=
              factor * weights[weight].factor;
      }
    }
    now = std::move(next);
  }
  return now;
}

}  // namespace

CircuitWriter::CircuitWriter(const Leg& leg, const std::vector<Weight>& own, WeightTable& products,
                             Monitor& monitor)
    : leg_(leg), own_(own), products_(products), monitor_(monitor) {
  for (const Leg::Step& step : leg.steps) {
    StepMoves& moves = moves_.emplace_back();
    moves.numbers.reset(2);
    for (const auto& [bit, options] : step) {
      moves.touched |= bit;
      for (const Leg::Option& option : options) moves.touched |= option.cells;
    }
  }
}

std::uint32_t CircuitWriter::list_for(std::size_t step, Mask mask) {
  auto& [touched, numbers, lists] = moves_[step];
  Word& number = numbers.at(Words<2>{}, key_of(mask & touched).data());
  if (number == 0) {
    std::vector<Move>& moves = lists.emplace_back();
    for (const auto& [state, factor] : outcomes_of(leg_.steps[step], mask & touched, own_))
      moves.push_back({state.first, products_.index_of({factor, state.second})});
    number = lists.size();
  }
  return static_cast<std::uint32_t>(number - 1);
}

std::uint32_t CircuitWriter::gate(Circuit::Gate wanted, Circuit& circuit) {
  if (!wanted.is_product && wanted.first > wanted.second) std::swap(wanted.first, wanted.second);
  const Word key = Word{wanted.is_product} << 63 | Word{wanted.first} << 32 | wanted.second;
  Word& number = gates_.at(Words<1>{}, &key);
  if (number == 0) {
    circuit.gates.push_back(wanted);
    number = circuit.gates.size();
  }
  return static_cast<std::uint32_t>(circuit.rows + number - 1);
}

// False if it has too many moves, as one step can multiply the states by thousands.
bool CircuitWriter::take_step(std::uint32_t step, Circuit& circuit, std::size_t most_states) {
  constexpr std::size_t most_moves_per_state = 16;
  const StepMoves& moves = moves_[step];
  const std::vector<Circuit::State> before = std::exchange(circuit.results, {});
  std::vector<std::uint32_t> lists;
  std::size_t most_moves = 0;
  std::size_t all_moves = 0;
  for (const Circuit::State& state : before) {
    lists.push_back(list_for(step, state.mask));
    most_moves = std::max(most_moves, moves.lists[lists.back()].size());
    all_moves += moves.lists[lists.back()].size();
    if (all_moves > most_moves_per_state * most_states) return false;
    if (lists.size() % 256 == 0) monitor_.poll();
  }
  // States with more moves are added up first, as their sums are the likeliest to be shared.
  const Lists by_moves(most_moves + 1, [&](const auto& add) {
    for (std::size_t i = 0; i < before.size(); ++i) add(moves.lists[lists[i]].size(), i);
  });
  gates_.reset(1);
  states_.reset(3);
  std::vector<std::pair<Circuit::State, std::uint32_t>> sums;  // with the weight that each awaits
  const auto add = [&](Mask mask, std::uint32_t value, std::uint32_t weight) {
    Word& number = states_.at(Words<3>{}, key_of(mask, weight).data());
    if (number == 0) {
      sums.push_back({{mask, value}, weight});
      number = sums.size();
    } else {
      std::uint32_t& sum = sums[number - 1].first.value;
      sum = gate({sum, value, step, false}, circuit);
    }
  };
  for (std::size_t count = most_moves; count > 0; --count) {
    for (const std::uint32_t i : by_moves[count]) {
      for (const auto& [covered, weight] : moves.lists[lists[i]])
        add((before[i].mask & ~moves.touched) | covered, before[i].value, weight);
      if (sums.size() > 2 * most_states) return false;
    }
  }
  // The list grows meanwhile, by sums that await no weight.
  for (std::size_t i = 0, end = sums.size(); i < end; ++i) {  // NOLINT(modernize-loop-convert)
    const auto [state, weight] = sums[i];
    if (weight != 0) add(state.mask, gate({state.value, weight, step, true}, circuit), 0);
  }
  for (const auto& [state, weight] : sums) {
    if (weight == 0) circuit.results.push_back(state);
  }
  return circuit.results.size() <= most_states;
}

std::optional<Circuit> CircuitWriter::write(const std::vector<Mask>& rows,
                                            std::size_t most_states) {
  constexpr std::size_t most_gates_per_state = 64;
  Circuit circuit{rows.size(), {}, {}};
  for (std::uint32_t row = 0; row < rows.size(); ++row) circuit.results.push_back({rows[row], row});
  for (std::uint32_t step = 0; step < leg_.steps.size(); ++step) {
    monitor_.poll();
    if (!take_step(step, circuit, most_states) ||
        circuit.gates.size() > most_gates_per_state * most_states)
      return std::nullopt;
  }
  return circuit;
}

}  // namespace tilecount::ranked
