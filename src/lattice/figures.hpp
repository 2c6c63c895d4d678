#pragma once

#include <array>
#include <span>
#include <string_view>

#include "tilecount/board.hpp"

namespace tilecount {

struct FigureEntry {
  Figure figure;
  std::string_view name;
  std::string_view forms;   ///< For messages.
  std::vector<Grid> grids;  ///< Those that it lies on, the usual one first; empty for any.
  std::vector<std::size_t> side_counts;
};

/// In the order of `Figure`.
std::span<const FigureEntry> all_figures();

inline const FigureEntry& entry_of(Figure figure) {
  return all_figures()[static_cast<std::size_t>(figure)];
}

/// The grid on which the figure will lie. Throws if it cannot lie on the one wanted.
Grid grid_of(Figure figure, std::optional<Grid> wanted);

/// The sides A, B and C, if the board is a whole hexagon of triangles.
std::optional<std::array<std::uint64_t, 3>> hexagon_sides(const Board& board);

}  // namespace tilecount
