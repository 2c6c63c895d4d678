#pragma once

#include <optional>
#include <span>

#include "tiling/frontier/stage.hpp"
#include "tiling/strip/automaton.hpp"

namespace tilecount::strip {

/// Numbers the states that the stages `before`, any repeats of `cycle`, and then `after` lead
/// through, from the empty frontier to the empty frontier. Absent if there are over `most_states`.
std::optional<Automaton> explore(const frontier::Route& route,
                                 std::span<const frontier::Stage> before,
                                 std::span<const frontier::Stage> cycle,
                                 std::span<const frontier::Stage> after, double most_states,
                                 Context& context);

}  // namespace tilecount::strip
