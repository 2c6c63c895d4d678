#include "instance/sweep_order.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

/// Cells sort by their product with each of three weights in turn.
struct Direction {
  std::string_view name;
  std::array<Cell, 3> weights;
};

constexpr Cell row{1, 0, 0};
constexpr Cell column{0, 1, 0};
constexpr Cell layer{0, 0, 1};

constexpr std::string_view outwards_name = "outwards from a far cell";
constexpr std::string_view backwards = ", backwards";

constexpr std::size_t flat_directions = 4;
constexpr std::array<Direction, 12> directions{{
    {"rows", {row, column, layer}},
    {"columns", {column, row, layer}},
    {"diagonals", {Cell{1, 1, 0}, row, layer}},
    {"anti-diagonals", {Cell{1, -1, 0}, row, layer}},
    {"layers", {layer, row, column}},
    {"layers, each by columns", {layer, column, row}},
    {"rows, each by layers", {row, layer, column}},
    {"columns, each by layers", {column, layer, row}},
    {"diagonals of rows and layers", {Cell{1, 0, 1}, row, column}},
    {"diagonals of columns and layers", {Cell{0, 1, 1}, column, row}},
    {"space diagonals", {Cell{1, 1, 1}, layer, row}},
    {"space anti-diagonals", {Cell{1, -1, 1}, layer, row}},
}};

SweepOrder in_direction(const Cover& cover, const Direction& direction) {
  // The mask keeps the sums from overflowing on a sparse board of vast extent; any order is right.
  const auto product = [](const Cell& cell, const Cell& weight) {
    constexpr std::int64_t mask = (std::int64_t{1} << 60) - 1;
    return (cell.row & mask) * weight.row + (cell.column & mask) * weight.column +
           (cell.layer & mask) * weight.layer;
  };
  std::vector<std::array<std::int64_t, 4>> keys;
  keys.reserve(cover.cells.size());
  for (const Cell& cell : cover.cells) {
    keys.push_back({product(cell, direction.weights[0]), product(cell, direction.weights[1]),
                    product(cell, direction.weights[2]), std::ssize(keys)});
  }
  if (!std::ranges::is_sorted(keys)) std::ranges::stable_sort(keys);
  SweepOrder order{std::string(direction.name), {}};
  for (std::uint32_t i = 0; i < keys.size(); ++i) {
    order.cells.push_back(static_cast<std::uint32_t>(keys[i].back()));
    if (i + 1 == keys.size() || keys[i + 1][0] != keys[i][0]) order.slice_ends.push_back(i + 1);
  }
  return order;
}

// Breadth-first through the placements, one connected group after another.
std::vector<std::uint32_t> spread(const Cover& cover, const Lists& by_cell,
                                  const std::vector<std::uint32_t>& seeds) {
  std::vector<std::uint32_t> cells;
  std::vector<bool> reached(cover.cells.size());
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

// The last cell that a first spread reaches lies at a far end, which makes the best start.
SweepOrder outwards(const Cover& cover) {
  const Lists by_cell = placements_by_cell(cover);
  std::vector<std::uint32_t> seeds(cover.cells.size());
  std::iota(seeds.begin(), seeds.end(), 0U);
  seeds = spread(cover, by_cell, seeds);
  std::ranges::reverse(seeds);
  return {std::string(outwards_name),
          spread(cover, by_cell, seeds),
          {static_cast<std::uint32_t>(seeds.size())}};
}

}  // namespace

std::vector<std::uint32_t> SweepOrder::ranks() const {
  std::vector<std::uint32_t> rank(cells.size());
  for (std::uint32_t i = 0; i < cells.size(); ++i) rank[cells[i]] = i;
  return rank;
}

void require_order(std::string_view name) {
  std::vector<std::string_view> names(directions.size());
  std::ranges::transform(directions, names.begin(), &Direction::name);
  names.push_back(outwards_name);
  if (std::ranges::count(names, name) > 0) return;
  bad_input("there is no order '{}'; the orders are '{}'", name, fmt::join(names, "', '"));
}

void for_each_order(const Cover& cover, bool reversed, const std::function<void(SweepOrder)>& visit,
                    std::string_view only) {
  if (only.ends_with(backwards)) only.remove_suffix(backwards.size());
  const auto offer = [&](SweepOrder order) {
    if (reversed && !order.cells.empty()) {
      std::ranges::reverse(order.cells);
      const std::uint32_t size = order.slice_ends.back();
      order.slice_ends.pop_back();
      for (std::uint32_t& end : order.slice_ends) end = size - end;
      std::ranges::reverse(order.slice_ends);
      order.slice_ends.push_back(size);
      order.name += backwards;
    }
    visit(std::move(order));
  };
  const bool is_flat = std::ranges::all_of(
      cover.cells, [&](const Cell& cell) { return cell.layer == cover.cells.front().layer; });
  for (std::size_t i = 0; i < directions.size(); ++i) {
    if (only.empty() ? !is_flat || i < flat_directions : directions[i].name == only) {
      offer(in_direction(cover, directions[i]));
    }
  }
  if (only.empty() || only == outwards_name) offer(outwards(cover));
}

SweepOrder order_along(const Cover& cover, std::size_t axis) {
  return in_direction(cover, directions[axis < 2 ? axis : flat_directions]);
}

Lists placements_by_first_cell(const Cover& cover, const std::vector<std::uint32_t>& ranks) {
  return {cover.cells.size(), [&](const auto& add) {
            for (std::size_t index = 0; index < cover.placements.size(); ++index) {
              add(std::ranges::min(cover.cells_of(cover.placements[index]), {},
                                   [&](std::uint32_t cell) { return ranks[cell]; }),
                  index);
            }
          }};
}

}  // namespace tilecount
