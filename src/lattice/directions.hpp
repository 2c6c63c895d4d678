#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "instance/sweep_order.hpp"
#include "tilecount/board.hpp"

namespace tilecount {

/// The names of the orders that are worth estimating: along each axis, and by diagonals.
std::vector<std::string_view> directions_for(const std::vector<Cell>& cells);

/// Absent if no direction has this name.
std::optional<SweepOrder> order_in_direction(const std::vector<Cell>& cells, std::string_view name);

/// Slice by slice along one axis: 0 for rows, 1 for columns, 2 for layers.
SweepOrder order_along(const std::vector<Cell>& cells, std::size_t axis);

/// Those that `order_in_direction` knows.
std::vector<std::string_view> all_directions();

}  // namespace tilecount
