#include "lattice/describe.hpp"

#include <fmt/format.h>

namespace tilecount {

std::string describe(const Extent& extent) {
  const std::string flat = fmt::format("{}x{}", extent.rows, extent.columns);
  return extent.layers == 1 ? flat : fmt::format("{}x{}", flat, extent.layers);
}

std::string describe(const Cell& cell, const Board& board) {
  const std::string flat = fmt::format("row {}, column {}", cell.row + 1, cell.column + 1);
  return board.is_flat() ? flat : fmt::format("{}, layer {}", flat, cell.layer + 1);
}

}  // namespace tilecount
