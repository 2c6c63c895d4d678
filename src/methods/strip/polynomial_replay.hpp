#pragma once

#include "methods/strip/replay.hpp"

namespace tilecount::strip {

/// For an automaton with any weights.
std::unique_ptr<Replay> polynomial_replay(const Automaton& automaton, Modulus modulus,
                                          Resources& resources);

}  // namespace tilecount::strip
