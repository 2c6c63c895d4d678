// Meeting in the middle. If a half-turn maps the cover to itself, the sweep from the far end would
// give the mirror image of the table from the near end. So only one of them is made. This file
// finds the cells in the middle at which they meet.

#include "methods/profile/halves.hpp"

#include <algorithm>
#include <array>

#include "methods/profile/estimate.hpp"
#include "methods/profile/schedule.hpp"

namespace tilecount::profile {
namespace {

/// A placement's positions in rising order, padded with the largest number; then its weight.
using Footprint = std::array<std::uint32_t, most_operation_slots + 1>;

template <class PositionOf>
Footprint footprint_of(std::span<const std::uint32_t> cells, const PositionOf& position_of) {
  Footprint footprint;
  footprint.fill(~0U);
  std::ranges::transform(cells, footprint.begin(), position_of);
  std::ranges::sort(footprint);
  return footprint;
}

// Most covers fail this, which is far cheaper than sorting.
bool is_balanced(const Cover& cover, const std::vector<std::uint32_t>& positions) {
  std::vector<std::uint32_t> uses(positions.size());
  for (const std::uint32_t cell : cover.covered) ++uses[positions[cell]];
  return std::equal(uses.begin(), uses.end(), uses.rbegin());
}

}  // namespace

std::optional<Halves> Halves::of(const Cover& cover, const SweepOrder& order) {
  const std::vector<std::uint32_t> positions = order.positions();
  const auto is_large = [](const Placement& each) { return each.size > most_operation_slots; };
  if (!is_balanced(cover, positions) || std::ranges::any_of(cover.placements, is_large)) return {};
  const auto last = static_cast<std::uint32_t>(positions.size() - 1);
  std::vector<Footprint> footprints(cover.placements.size());
  std::vector<Footprint> images(cover.placements.size());
  Halves halves{positions.size() / 2};
  for (std::size_t i = 0; i < footprints.size(); ++i) {
    const auto cells = cover.cells_of(cover.placements[i]);
    footprints[i] = footprint_of(cells, [&](std::uint32_t cell) { return positions[cell]; });
    images[i] = footprint_of(cells, [&](std::uint32_t cell) { return last - positions[cell]; });
    footprints[i].back() = images[i].back() = cover.weight_index(i);
    halves.outer_cells =
        std::min<std::size_t>(halves.outer_cells, std::max(footprints[i][0], images[i][0]));
  }
  halves.middle_cells = positions.size() - 2 * halves.outer_cells;
  if (halves.middle_cells > widest_table) return std::nullopt;

  for (std::uint32_t i = 0; i < footprints.size(); ++i) {
    if (std::min(footprints[i][0], images[i][0]) < halves.outer_cells) continue;
    if (footprints[i] < images[i]) halves.inner.push_back(i);
    if (footprints[i] != images[i]) continue;
    if (halves.centre != 0) return std::nullopt;
    halves.centre_weight = cover.weight_index(i);
    for (const std::uint32_t cell : cover.cells_of(cover.placements[i])) {
      halves.centre |= std::uint64_t{1} << (positions[cell] - halves.outer_cells);
    }
  }
  std::ranges::sort(footprints);
  std::ranges::sort(images);
  return footprints == images ? std::optional(halves) : std::nullopt;
}

}  // namespace tilecount::profile
