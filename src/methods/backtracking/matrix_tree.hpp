#pragma once

#include "methods/backtracking/matrix.hpp"
#include "methods/tree_search.hpp"

namespace tilecount::backtracking {

/// Seconds on one core, from a random sample of so many nodes at each depth. Past `enough`
/// it is only a lower bound.
double estimate_work(const Matrix& matrix, std::size_t sample_size, double enough,
                     Resources& resources);
/// Exact, and by copies if a piece is tallied. With `on_leaf`, the matrix must list its tilings.
Counts count_leaves(const Matrix& matrix, Context& context, const OnLeaf& on_leaf = {});

struct Dive {
  std::optional<Choices> tiling;
  Choices longest_path;
};

/// Looks for a tiling for about so long. The matrix must list its tilings.
Dive dive(const Matrix& matrix, double seconds, Resources& resources);

/// Roughly what `estimate_work` takes for each unit of the sample's size.
double seconds_to_sample(const Matrix& matrix);

}  // namespace tilecount::backtracking
