#pragma once

#include <string_view>

#include "tilecount/board.hpp"

namespace tilecount {

/// "hexagon:2,3,4" is a hexagon with the sides "2,3,4". A text with no such name is a box.
struct NamedFigure {
  explicit NamedFigure(std::string_view text);

  Figure figure = Figure::box;
  std::string_view sides;
};

/// As `parse_cell`, but messages name this option.
Cell parse_cell_of(std::string_view option, std::string_view text, const Board& board);

/// Whether parse_board is the reader for this text.
bool names_size(std::string_view text);

}  // namespace tilecount
