// An order with no geometry: breadth first from a far cell, as in Cuthill and McKee's ordering of
// sparse matrices. Each level of the search cuts the board across, so the frontier stays short.

#include "instance/sweep_order.hpp"

#include <algorithm>
#include <numeric>

namespace tilecount {
namespace {

constexpr std::string_view backwards = ", backwards";

// Breadth-first through the placements, one connected group after another.
std::vector<std::uint32_t> spread(const Cover& cover, const Lists& by_cell,
                                  const std::vector<std::uint32_t>& seeds) {
  std::vector<std::uint32_t> cells;
  std::vector<bool> reached(cover.cells);
  std::vector<bool> followed(cover.placements.size());
  const auto reach = [&](std::uint32_t cell) {
    if (!reached[cell]) cells.push_back(cell);
    reached[cell] = true;
  };
  std::size_t next = 0;
  for (const std::uint32_t seed : seeds) {
    for (reach(seed); next < cells.size(); ++next) {
      for (const std::uint32_t placement : by_cell[cells[next]]) {
        if (followed[placement]) continue;
        followed[placement] = true;
        std::ranges::for_each(cover.cells_of(cover.placements[placement]), reach);
      }
    }
  }
  return cells;
}

}  // namespace

std::vector<std::uint32_t> SweepOrder::positions() const {
  std::vector<std::uint32_t> position(cells.size());
  for (std::uint32_t i = 0; i < cells.size(); ++i) position[cells[i]] = i;
  return position;
}

// The last cell that a first spread reaches lies at a far end, which makes the best start.
SweepOrder outwards(const Cover& cover) {
  const Lists by_cell = placements_by_cell(cover);
  std::vector<std::uint32_t> seeds(cover.cells);
  std::iota(seeds.begin(), seeds.end(), 0U);
  seeds = spread(cover, by_cell, seeds);
  std::ranges::reverse(seeds);
  return {std::string(outwards_name),
          spread(cover, by_cell, seeds),
          {static_cast<std::uint32_t>(seeds.size())}};
}

SweepOrder reversed(SweepOrder order) {
  if (order.cells.empty()) return order;
  std::ranges::reverse(order.cells);
  const std::uint32_t size = order.slice_ends.back();
  order.slice_ends.pop_back();
  for (std::uint32_t& end : order.slice_ends) end = size - end;
  std::ranges::reverse(order.slice_ends);
  order.slice_ends.push_back(size);
  order.name += backwards;
  return order;
}

std::string_view forward_name(std::string_view name) {
  if (name.ends_with(backwards)) name.remove_suffix(backwards.size());
  return name;
}

Lists placements_by_first_cell(const Cover& cover, const std::vector<std::uint32_t>& positions) {
  return {cover.cells, [&](const auto& add) {
            for (std::size_t index = 0; index < cover.placements.size(); ++index) {
              add(std::ranges::min(cover.cells_of(cover.placements[index]), {},
                                   [&](std::uint32_t cell) { return positions[cell]; }),
                  index);
            }
          }};
}

}  // namespace tilecount
