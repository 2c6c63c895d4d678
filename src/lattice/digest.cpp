#include "lattice/digest.hpp"

#include <algorithm>

namespace tilecount {

void add_cell(Packet& packet, const Cell& cell) {
  packet.add_signed(cell.row).add_signed(cell.column).add_signed(cell.layer);
}

void add_cells(Packet& packet, std::vector<Cell> cells) {
  std::sort(cells.begin(), cells.end());
  packet.add(cells.size());
  for (const Cell& cell : cells) add_cell(packet, cell);
}

void add_grid(Packet& packet, Grid grid) {
  if (grid != Grid::square) packet.add_text("grid").add(static_cast<std::uint64_t>(grid));
}

void add_board(Packet& packet, const Board& board) {
  const Extent& extent = board.extent();
  packet.add(extent.rows).add(extent.columns).add(extent.layers);
  packet.add(static_cast<std::uint64_t>(board.wrap()));
  add_grid(packet, board.grid());
  if (const EdgeList* graph = board.graph()) {
    packet.add_text("graph").add(graph->edges.size());
    for (const auto& [one, other] : graph->edges) packet.add(one).add(other);
    for (const Fraction& weight : graph->weights) packet.add_text(weight.get_str());
  } else if (const ExactCover* problem = board.exact_cover()) {
    packet.add_text("exact cover").add(problem->options.size());
    for (const ExactCover::Option& option : problem->options) {
      packet.add(option.uses.size());
      for (const auto& [item, colour] : option.uses) packet.add(item).add(colour);
    }
  } else if (board.is_full() || board.aztec_order()) {
    packet.add_text(board.is_full() ? "full" : "aztec");
  } else if (const std::optional<Board> section = board.cross_section()) {
    add_board(packet.add_text("stacked"), *section);
  } else if (const std::optional<std::vector<Cell>> blocked = board.blocked_in_box()) {
    add_cells(packet.add_text("blocked"), *blocked);
  } else {
    const std::vector<Run> runs = board.runs();
    packet.add_text("runs").add(runs.size());
    for (const Run& run : runs) add_cell(packet.add_signed(run.length), run.first);
  }
}

}  // namespace tilecount
