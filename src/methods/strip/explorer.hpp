#pragma once

#include <cmath>
#include <optional>

#include "methods/strip/automaton.hpp"
#include "runtime/resources.hpp"
#include "sweep/level.hpp"

namespace tilecount::strip {

/// What a compilation may take before it gives up.
struct Allowance {
  double states = HUGE_VAL;
  double bytes = HUGE_VAL;
};

/// The sweep of any long strip: the stages `before`, some repeats of `cycle`, and those `after`.
struct Stages {
  std::vector<Word> start;
  std::function<bool(const Word*)> is_final;
  /// What the moves' labels are indexes into. Where it is null, each label is 1.
  const WeightTable* weights;
  bool keeps_best;
  std::vector<Level::Expand> before = {};
  std::vector<Level::Expand> cycle = {};
  std::vector<Level::Expand> after = {};
};

/// Numbers the states that the stages lead through. Absent past the allowance.
std::optional<Automaton> explore(const Stages& stages, Allowance allowance, Resources& resources);

}  // namespace tilecount::strip
