// The smallest automaton for a constraint, as in the reduction of a decision diagram: list the
// states that each layer can reach, and then, from the last layer back, merge those whose moves are
// the same. What is left is all that a sweep has to remember.

#include "model/rules/automaton.hpp"

#include <algorithm>
#include <unordered_map>

#include "runtime/fail.hpp"

namespace tilecount::rules {
namespace {

using State = std::uint64_t;

// `classes` has the merged state for each of the next layer's, and gets those for this layer's.
void merge_like_futures(Automaton::Layer& layer, std::vector<std::uint32_t>& classes) {
  std::vector<std::uint32_t> own;
  std::vector<std::uint32_t> moves(layer.letters);
  Numbered<std::vector<std::uint32_t>> futures;
  for (std::size_t state = 0; state < layer.states; ++state) {
    for (std::size_t letter = 0; letter < layer.letters; ++letter) {
      const std::uint32_t next = layer.next(state, letter);
      moves[letter] = next == Automaton::rejected ? next : classes[next];
    }
    const bool is_dead = std::ranges::count(moves, Automaton::rejected) == layer.letters;
    own.push_back(is_dead ? Automaton::rejected : futures.number_of(moves));
  }
  layer.states = futures.size();
  layer.moves.clear();
  for (std::size_t state = 0; state < layer.states; ++state)
    layer.moves.insert(layer.moves.end(), futures[state].begin(), futures[state].end());
  classes = std::move(own);
}

// `step` takes a layer, a state and a letter to the next state, if there is one.
template <class Step, class Accepts>
std::optional<Automaton> smallest(const std::vector<std::uint32_t>& letters, const Step& step,
                                  const Accepts& accepts) {
  constexpr std::size_t most_moves = 1 << 22;
  Automaton automaton;
  std::vector<State> states{0};
  for (std::size_t at = 0; at < letters.size(); ++at) {
    if (states.size() * letters[at] > most_moves) return std::nullopt;
    Automaton::Layer& layer = automaton.layers.emplace_back(
        Automaton::Layer{letters[at], static_cast<std::uint32_t>(states.size())});
    std::unordered_map<State, std::uint32_t> numbers;
    for (const State state : std::exchange(states, {})) {
      for (std::size_t letter = 0; letter < layer.letters; ++letter) {
        const std::optional<State> next = step(at, state, letter);
        if (next && numbers.try_emplace(*next, states.size()).second) states.push_back(*next);
        layer.moves.push_back(next ? numbers[*next] : Automaton::rejected);
      }
    }
  }
  std::vector<std::uint32_t> classes;
  classes.reserve(states.size());
  for (const State state : states) classes.push_back(accepts(state) ? 0 : Automaton::rejected);
  std::uint32_t next_states = 1;
  for (std::size_t at = letters.size(); at-- > 0;) {
    Automaton::Layer& layer = automaton.layers[at];
    merge_like_futures(layer, classes);
    layer.next_states = std::exchange(next_states, layer.states);
  }
  return automaton;
}

std::size_t width_of(const Automaton& automaton) {
  return std::ranges::max(automaton.layers, {}, &Automaton::Layer::states).states;
}

}  // namespace

bool Automaton::Layer::is_idle() const {
  for (std::size_t move = 0; move < moves.size(); ++move) {
    if (moves[move] != move / letters) return false;
  }
  return states > 0;
}

Automaton Automaton::of_sum(const std::vector<Scores>& scores, const Allowed& allowed) {
  constexpr std::size_t most_states = 1 << 14;
  // All totals from this one on fare alike.
  const State cap = allowed.empty()                  ? 0
                    : allowed.back()[1] == unbounded ? allowed.back()[0]
                                                     : allowed.back()[1] + 1;
  std::vector<std::uint32_t> letters;
  letters.reserve(scores.size());
  for (const Scores& each : scores) letters.push_back(static_cast<std::uint32_t>(each.size()));
  const auto add = [&](std::size_t layer, State sum, std::size_t letter) {
    return std::optional(std::min(sum + scores[layer][letter], cap));
  };
  const auto accepts = [&](State sum) { return allows(allowed, sum); };
  std::optional<Automaton> automaton = smallest(letters, add, accepts);
  if (automaton && width_of(*automaton) <= most_states) return std::move(*automaton);
  past_limit(
      "the rule is too large to tabulate: within one window it must tell over {} cases apart, "
      "which is the limit; a smaller window or fewer symbols would help",
      most_states);
}

std::optional<Automaton> Automaton::of_both(const Automaton& one, const Automaton& other,
                                            std::size_t most_states) {
  if (one.layers.front().states == 0) return one;
  if (other.layers.front().states == 0) return other;
  if (std::max(width_of(one), width_of(other)) > most_states) return std::nullopt;
  std::vector<std::uint32_t> letters;
  letters.reserve(one.layers.size());
  for (const Layer& layer : one.layers) letters.push_back(layer.letters);
  const auto step = [&](std::size_t layer, State pair, std::size_t letter) {
    const State high = one.layers[layer].next(pair >> 32, letter);
    const State low = other.layers[layer].next(pair & rejected, letter);
    return high == rejected || low == rejected ? std::nullopt : std::optional(high << 32 | low);
  };
  std::optional<Automaton> both = smallest(letters, step, [](State) { return true; });
  return both && width_of(*both) <= most_states ? both : std::nullopt;
}

}  // namespace tilecount::rules
