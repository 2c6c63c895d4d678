#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "instance/cover.hpp"

namespace tilecount {

/// The sequence in which a sweep takes a cover's cells.
struct SweepOrder {
  std::string name;
  std::vector<std::uint32_t> cells;
  std::vector<std::uint32_t> slice_ends = {};  ///< Where each row or diagonal ends in `cells`.
  /// Under a rule: where each of the board's cells ends, with its wires. Between these points a
  /// sweep has more states than at them.
  std::vector<std::uint32_t> step_ends = {};

  /// Each cell's position in `cells`.
  [[nodiscard]] std::vector<std::uint32_t> positions() const;
};

inline constexpr std::string_view outwards_name = "outwards from a far cell";
/// Breadth first through the placements. It needs no geometry, and follows corridors.
SweepOrder outwards(const Cover& cover);

SweepOrder reversed(SweepOrder order);
/// The name that an order had before it was reversed.
std::string_view forward_name(std::string_view name);

/// For each cell, the placements that the sweep meets there first.
Lists placements_by_first_cell(const Cover& cover, const std::vector<std::uint32_t>& positions);

}  // namespace tilecount
