#pragma once

#include <cmath>
#include <optional>
#include <span>

#include "methods/frontier/stage.hpp"
#include "methods/strip/automaton.hpp"
#include "runtime/resources.hpp"

namespace tilecount::strip {

/// What a compilation may take before it gives up.
struct Allowance {
  double states = HUGE_VAL;
  double bytes = HUGE_VAL;
};

/// Numbers the states that the stages `before`, any repeats of `cycle`, and then `after` lead
/// through, from the empty frontier to the empty frontier. Absent past the allowance.
std::optional<Automaton> explore(const frontier::Route& route,
                                 std::span<const frontier::Stage> before,
                                 std::span<const frontier::Stage> cycle,
                                 std::span<const frontier::Stage> after, Allowance allowance,
                                 Resources& resources);

}  // namespace tilecount::strip
