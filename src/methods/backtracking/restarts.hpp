#pragma once

#include "arith/random.hpp"
#include "methods/backtracking/matrix_tree.hpp"

namespace tilecount::backtracking {

/// Looks for one tiling by many short searches. The cover must be one that a Matrix takes.
class Restarts {
 public:
  /// The cover and the resources must outlive it.
  Restarts(const Cover& cover, Resources& resources);

  /// Goes on for about so long, by a measure that is the same on every machine.
  std::optional<Choices> run(double seconds);

 private:
  std::optional<Choices> search_once();

  const Cover& cover_;
  Resources& resources_;
  Quotas quotas_;
  std::vector<double> awkwardness_;  // of each piece
  Dice dice_{0, 0};
  std::uint64_t searches_ = 0;
  double credit_ = 0;
};

}  // namespace tilecount::backtracking
