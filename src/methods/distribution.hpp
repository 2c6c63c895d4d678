#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "instance/task.hpp"
#include "tilecount/solve.hpp"

namespace tilecount {

/// For each placement: the tilings that have it or, if those are absent, just its probability.
struct PlacementOdds {
  Integer total;  ///< 0 just if there is no tiling.
  std::vector<Integer> ways = {};
  std::vector<double> probabilities = {};
};

/// A way to draw tilings and to find their odds. It depends on the task alone, not the machine.
struct Distribution {
  Plan plan;
  /// Never calls back if there is no tiling.
  std::function<void(Draws, const std::function<void(const Choices&)>&)> draw = {};
  std::function<PlacementOdds(Precision)> odds = {};
  double doubt = 1;  ///< See Offer.
};

enum class Purpose { samples, odds };

/// Each is absent where it does not apply. The task and context must outlive the result.
std::optional<Distribution> by_formula(const Task& task, Purpose purpose, Context& context);
std::optional<Distribution> by_determinant(const Task& task, Purpose purpose, Context& context);
std::optional<Distribution> by_profile(const Task& task, Purpose purpose, Context& context);

}  // namespace tilecount
