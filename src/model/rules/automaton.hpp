#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/rules/constraints.hpp"

namespace tilecount::rules {

/// Reads one letter in each layer, from state 0, and accepts unless it meets `rejected`. No two
/// states of a layer have the same future, and each has one.
struct Automaton {
  static constexpr std::uint32_t rejected = ~0U;

  struct Layer {
    std::uint32_t letters = 0;
    std::uint32_t states = 0;
    std::uint32_t next_states = 0;
    std::vector<std::uint32_t> moves = {};

    [[nodiscard]] std::uint32_t next(std::size_t state, std::size_t letter) const {
      return moves[state * letters + letter];
    }
    /// Whether each state stays as it is, whatever the letter.
    [[nodiscard]] bool is_idle() const;
  };

  std::vector<Layer> layers;

  /// The one that adds up a score from each layer. Throws if it has too many states.
  static Automaton of_sum(const std::vector<Scores>& scores, const Allowed& allowed);
  /// The one that accepts what both do; absent if a layer would have over `most_states`.
  static std::optional<Automaton> of_both(const Automaton& one, const Automaton& other,
                                          std::size_t most_states);
};

}  // namespace tilecount::rules
