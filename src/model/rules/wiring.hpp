#pragma once

#include "model/rules/constrained.hpp"

namespace tilecount::rules {

/// A plain cover with one tiling for each way of a constrained one, whose cells and placements come
/// first in it. It is made for one order.
struct Wired {
  Cover cover;
  SweepOrder order;
  /// For each output, the cells that are left covered where its code has a 1, from the lowest bit.
  /// They are not in the order.
  std::vector<std::vector<std::uint32_t>> outputs = {};
};

/// The order is one that `with_links` gave. Throws if the cover would be too large.
Wired wire(const Constrained& problem, const SweepOrder& order);

/// For each of a variable's letters, a number that it shares with those that score alike in all of
/// these. There must be some.
std::vector<std::uint32_t> letter_classes(std::span<const std::uint32_t> scores,
                                          const Constraints& constraints);

}  // namespace tilecount::rules
