#pragma once

#include "runtime/packet.hpp"
#include "tilecount/board.hpp"

namespace tilecount {

/// Checkpoints hold digests of these packets, so what goes into them must stay as it is.
void add_cell(Packet& packet, const Cell& cell);
void add_cells(Packet& packet, std::vector<Cell> cells);
void add_grid(Packet& packet, Grid grid);
void add_board(Packet& packet, const Board& board);

}  // namespace tilecount
