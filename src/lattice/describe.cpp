#include "lattice/describe.hpp"

#include <fmt/format.h>

#include "lattice/lattice.hpp"

namespace tilecount {

std::string describe(const Extent& extent) {
  const std::string flat = fmt::format("{}x{}", extent.rows, extent.columns);
  return extent.layers == 1 ? flat : fmt::format("{}x{}", flat, extent.layers);
}

std::string describe(const Board& board) {
  if (board.exact_cover() != nullptr) return "the exact cover problem";
  if (board.grid() == Grid::ball) return "the pyramid";
  if (lattice_of(board).is_sheared())
    return fmt::format("the board of {}", lattice_of(board).cells);
  if (board.graph() == nullptr) return fmt::format("the {} board", describe(board.extent()));
  return board.is_flat() ? "the graph"
                         : fmt::format("the graph in {} layers", board.extent().layers);
}

std::string describe(const Cell& cell, const Board& board) {
  const std::vector<std::string>* names = board.cell_names();
  const std::string flat =
      names != nullptr
          ? fmt::format("'{}'", names->at(static_cast<std::size_t>(cell.row)))
          : fmt::format("row {}, column {}", cell.row + 1, counted_in_row(cell, board).column + 1);
  return board.is_flat() ? flat : fmt::format("{}, layer {}", flat, cell.layer + 1);
}

}  // namespace tilecount
