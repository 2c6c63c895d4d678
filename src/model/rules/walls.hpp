#pragma once

#include "instance/cover.hpp"
#include "model/rules/variables.hpp"
#include "tilecount/solve.hpp"

namespace tilecount::rules {

/// Turns the choices of a cover by walls back into rectangles.
class WallReader {
 public:
  explicit WallReader(const TilingProblem& problem);

  [[nodiscard]] Tiling tiling_of(const Cover& cover, const Choices& choices) const;

 private:
  Variables variables_;
  bool are_fixed_;
};

}  // namespace tilecount::rules
