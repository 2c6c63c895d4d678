#pragma once

#include <span>

#include "methods/method.hpp"

namespace tilecount {

/// Takes the placements of each tiling found, on any thread.
using OnLeaf = std::function<void(std::span<const std::uint32_t>)>;

/// A tree whose leaves are the tilings, ready to be walked.
struct TreeSearch {
  Plan plan;  ///< For one thread.
  std::function<Counts(Context&, const OnLeaf&)> run;
  /// What they do to the placements. Of the tilings that they map to each other, it meets only
  /// some.
  std::vector<Permutation> broken_symmetries = {};
};

/// Whether a count needs the placements of each tiling.
bool weighs_each_tiling(const Task& task);

std::optional<Offer> offer_to_count(const TreeSearch& search, const Task& task, Context& context);
/// Of samples, odds and a diagram. The task and the context must outlive it.
Offer offer_to_list(const TreeSearch& search, const Task& task, Context& context);

}  // namespace tilecount
