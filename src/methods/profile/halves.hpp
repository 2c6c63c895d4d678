#pragma once

#include <optional>
#include <vector>

#include "instance/cover.hpp"
#include "instance/sweep_order.hpp"

namespace tilecount::profile {

/// A cover that looks the same when its order is reversed, as a rectangle does after a half-turn.
/// The sweep's second half is then the image of its first, and need not be made.
struct Halves {
  /// Absent unless the cover is such.
  static std::optional<Halves> of(const Cover& cover, const SweepOrder& order);

  /// The cells before the middle ones, and as many after. No placement reaches both.
  std::size_t outer_cells = 0;
  std::size_t middle_cells = 0;
  /// Of the placements within the middle, one of each pair of images.
  std::vector<std::uint32_t> inner = {};
  /// A bit for each middle cell of the one placement there that is its own image; 0 if none is.
  std::uint64_t centre = 0;
  std::uint32_t centre_weight = 0;
};

}  // namespace tilecount::profile
