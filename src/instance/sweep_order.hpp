#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "instance/cover.hpp"

namespace tilecount {

/// The sequence in which a sweep takes a cover's cells.
struct SweepOrder {
  std::string name;
  std::vector<std::uint32_t> cells;
  std::vector<std::uint32_t> slice_ends = {};  ///< Where each row or diagonal ends in `cells`.

  /// Each cell's position in `cells`.
  [[nodiscard]] std::vector<std::uint32_t> ranks() const;
};

/// Offers each order that is worth estimating: along each axis, by diagonals, and outwards from a
/// far cell, which follows corridors. With `reversed`, each runs backwards. If `only` is a name, it
/// offers that order alone.
void for_each_order(const Cover& cover, bool reversed, const std::function<void(SweepOrder)>& visit,
                    std::string_view only = {});

/// Throws, with the names, unless an order has this one.
void require_order(std::string_view name);

/// Slice by slice along one axis: 0 for rows, 1 for columns, 2 for layers.
SweepOrder order_along(const Cover& cover, std::size_t axis);

/// For each cell, the placements that the sweep meets there first.
Lists placements_by_first_cell(const Cover& cover, const std::vector<std::uint32_t>& ranks);

}  // namespace tilecount
