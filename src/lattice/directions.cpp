// A sweep's cost grows with the cells that lie between those it has taken and those it has not.
// On a grid that cut is shortest along a straight line, so these orders sort the cells by a
// direction.

#include "lattice/directions.hpp"

#include <algorithm>
#include <array>

namespace tilecount {
namespace {

/// Cells sort by their product with each of three weights in turn.
struct Direction {
  std::string_view name;
  std::array<Cell, 3> weights;
};

constexpr Cell by_row{1, 0, 0};
constexpr Cell by_column{0, 1, 0};
constexpr Cell by_layer{0, 0, 1};

constexpr std::size_t flat_directions = 4;
constexpr std::array<Direction, 12> directions{{
    {"rows", {by_row, by_column, by_layer}},
    {"columns", {by_column, by_row, by_layer}},
    {"diagonals", {Cell{1, 1, 0}, by_row, by_layer}},
    {"anti-diagonals", {Cell{1, -1, 0}, by_row, by_layer}},
    {"layers", {by_layer, by_row, by_column}},
    {"layers, each by columns", {by_layer, by_column, by_row}},
    {"rows, each by layers", {by_row, by_layer, by_column}},
    {"columns, each by layers", {by_column, by_layer, by_row}},
    {"diagonals of rows and layers", {Cell{1, 0, 1}, by_row, by_column}},
    {"diagonals of columns and layers", {Cell{0, 1, 1}, by_column, by_row}},
    {"space diagonals", {Cell{1, 1, 1}, by_layer, by_row}},
    {"space anti-diagonals", {Cell{1, -1, 1}, by_layer, by_row}},
}};

SweepOrder in_direction(const std::vector<Cell>& cells, const Direction& direction) {
  // The mask keeps the sums from overflowing on a sparse board of vast extent; any order is right.
  const auto product = [](const Cell& cell, const Cell& weight) {
    constexpr std::int64_t mask = (std::int64_t{1} << 60) - 1;
    return (cell.row & mask) * weight.row + (cell.column & mask) * weight.column +
           (cell.layer & mask) * weight.layer;
  };
  std::vector<std::array<std::int64_t, 4>> keys;
  keys.reserve(cells.size());
  for (const Cell& cell : cells) {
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

}  // namespace

std::vector<std::string_view> all_directions() {
  std::vector<std::string_view> names(directions.size());
  std::ranges::transform(directions, names.begin(), &Direction::name);
  return names;
}

std::vector<std::string_view> directions_for(const std::vector<Cell>& cells) {
  const bool is_flat = std::ranges::all_of(
      cells, [&](const Cell& cell) { return cell.layer == cells.front().layer; });
  std::vector<std::string_view> names = all_directions();
  if (is_flat) names.resize(flat_directions);
  return names;
}

std::optional<SweepOrder> order_in_direction(const std::vector<Cell>& cells,
                                             std::string_view name) {
  const auto* const direction = std::ranges::find(directions, name, &Direction::name);
  if (direction == directions.end()) return std::nullopt;
  return in_direction(cells, *direction);
}

SweepOrder order_along(const std::vector<Cell>& cells, std::size_t axis) {
  return in_direction(cells, directions[axis < 2 ? axis : flat_directions]);
}

}  // namespace tilecount
