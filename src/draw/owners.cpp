#include "draw/owners.hpp"

#include "lattice/describe.hpp"
#include "runtime/fail.hpp"

namespace tilecount {

Owners::Owners(const Board& board, const Tiling& tiling) {
  if (board.cell_names() != nullptr) bad_input("only a grid has a picture; write text or JSON");
  const Extent& extent = board.extent();
  const Integer positions = Board::box(extent.rows, extent.columns, extent.layers).area();
  if (positions > Board::most_listed_cells) {
    past_limit("the {} board is past the limit of {} cells for showing", describe(extent),
               Board::most_listed_cells);
  }
  if (positions == 0) return;
  size_ = {static_cast<std::int64_t>(extent.rows), static_cast<std::int64_t>(extent.columns),
           static_cast<std::int64_t>(extent.layers)};
  owners_.assign(positions.get_ui(), blocked);
  for (const Run& run : board.runs()) std::fill_n(&owners_[index(run.first)], run.length, bare);
  for (std::uint32_t tile = 0; tile < tiling.size(); ++tile) {
    for (const Cell& cell : tiling[tile].cells) {
      if ((*this)[cell] != bare)
        bad_input("the tiling does not fit the board at {}", describe(cell, board));
      owners_[index(cell)] = tile;
    }
  }
}

std::size_t Owners::index(const Cell& cell) const {
  return static_cast<std::size_t>((cell.layer * size_.row + cell.row) * size_.column + cell.column);
}

std::uint32_t Owners::operator[](const Cell& cell) const {
  const bool is_inside = cell.row >= 0 && cell.column >= 0 && cell.layer >= 0 &&
                         cell.row < size_.row && cell.column < size_.column &&
                         cell.layer < size_.layer;
  return is_inside ? owners_[index(cell)] : blocked;
}

}  // namespace tilecount
