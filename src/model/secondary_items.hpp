#pragma once

#include "instance/cover.hpp"
#include "tilecount/exact_cover.hpp"

namespace tilecount {

/// A cover with one tiling for each solution of an exact cover problem.
struct PlainCover {
  /// Its first placements are the usable options, in their order.
  Cover cover;
  std::vector<std::uint32_t> cell_of_primary;
  bool is_in_order = false;  ///< Whether the cells are numbered for a narrow sweep.
};

/// Those with a primary item.
std::vector<const ExactCover::Option*> usable_options(const ExactCover& problem);

PlainCover without_secondary_items(const ExactCover& problem);

}  // namespace tilecount
