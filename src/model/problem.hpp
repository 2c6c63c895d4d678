#pragma once

#include "instance/task.hpp"
#include "model/weighing.hpp"

namespace tilecount {

/// Compiles a problem to the instance for its kind of board. Throws where its parts do not go
/// together, as where the tiles break the rules in docs/tiles.md.
Task task_of(const TilingProblem& problem, Modulus modulus);
Task task_of(const TilingProblem& problem, const Weighing& weighing, Modulus modulus);

}  // namespace tilecount
