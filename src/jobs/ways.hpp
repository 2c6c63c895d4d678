#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "instance/task.hpp"
#include "tilecount/solve.hpp"

namespace tilecount {

/// A tiling, as indexes into the placements of its task's cover.
using Choices = std::vector<std::uint32_t>;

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

/// The task without limits that cannot bind, or a note on why it plainly has no tiling.
std::optional<Task> open_task(const TilingProblem& problem, Provenance& provenance,
                              Context& context);

PlacedTile placed(const Task& task, const Cover& cover, std::uint32_t index);
Tiling tiling_of(const Task& task, const Cover& cover, Choices choices);

/// For flat dominoes: the tiling in which each cell has this partner.
Choices dominoes_of(const Cover& cover, const std::vector<std::uint32_t>& partners);

}  // namespace tilecount
