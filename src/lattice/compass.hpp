// The four sides of a square.

#pragma once

#include <algorithm>
#include <array>

#include "lattice/turn.hpp"

namespace tilecount {

inline constexpr Cell north{-1, 0};
inline constexpr Cell east{0, 1};
inline constexpr Cell south{1, 0};
inline constexpr Cell west{0, -1};
inline constexpr std::array compass{north, east, south, west};

/// What lies on each side after a turn in the plane.
template <class Mark>
std::array<Mark, 4> turned_sides(const std::array<Mark, 4>& marks, const Turn& turn) {
  std::array<Mark, 4> images;
  for (std::size_t side = 0; side < 4; ++side) {
    const auto* const image = std::ranges::find(compass, turn(compass[side]));
    images.at(static_cast<std::size_t>(image - compass.begin())) = marks[side];
  }
  return images;
}

inline bool is_flat_grid_of_squares(const Board& board) {
  return board.grid() == Grid::square && board.is_flat() && board.cell_names() == nullptr;
}

}  // namespace tilecount
