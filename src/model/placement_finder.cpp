#include "model/placement_finder.hpp"

#include <algorithm>

#include "lattice/seams.hpp"
#include "model/placements.hpp"

namespace tilecount {

PlacementFinder::PlacementFinder(const Board& board) : board_(board) {
  if (board.graph() == nullptr) return;
  for (const auto& [one, other] : board.graph()->edges) edges_.insert(std::minmax(one, other));
}

bool PlacementFinder::lies_on_graph(const std::vector<Cell>& cells) const {
  if (cells.size() == 1) return true;
  return cells[0].layer == cells[1].layer
             ? edges_.contains(std::minmax(cells[0].row, cells[1].row))
             : cells[0].row == cells[1].row && std::abs(cells[0].layer - cells[1].layer) == 1;
}

std::vector<std::vector<Cell>> PlacementFinder::on(const std::vector<Cell>& cells,
                                                   const Piece& piece, bool heeds_order) const {
  using Positions = std::vector<Cell>;
  if (cells.size() != piece.size() || std::set(cells.begin(), cells.end()).size() != cells.size())
    return {};
  if (board_.graph() != nullptr)
    return lies_on_graph(cells) ? std::vector<Positions>{cells} : std::vector<Positions>();
  std::vector<Positions> in_any_order;
  std::vector<Positions> in_this_order;
  const bool folds =
      std::ranges::all_of(cells, [&](const Cell& cell) { return board_.contains(cell); });
  for (const Shape& shape : piece.orientations) {
    const Cell& anchor = shape[anchor_of(shape)];
    for (const Cell& position : cells) {
      if ((position.column - anchor.column) % lattice_of(board_).period() != 0) continue;
      Positions lifted;
      Positions folded;
      for (const Cell& cell : shape) {
        lifted.push_back(position + (cell - anchor));
        folded.push_back(folds ? fold(lifted.back(), board_).cell : lifted.back());
      }
      if (heeds_order && folded == cells) in_this_order.push_back(lifted);
      if (std::ranges::is_permutation(folded, cells)) in_any_order.push_back(lifted);
    }
  }
  return in_this_order.empty() ? in_any_order : in_this_order;
}

}  // namespace tilecount
