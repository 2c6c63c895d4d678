#pragma once

#include "io/drawn_row.hpp"
#include "tilecount/board.hpp"

namespace tilecount {

inline constexpr std::u32string_view triangle_marks = U"^vV";

/// A character that is no blank, in a picture of triangles or hexagons.
struct ShearedMark {
  char32_t character;
  bool is_cell;   ///< Or else a hole.
  Cell position;  ///< Its column is that of the text.
  Place place;
};

/// The board that they draw. Throws at the first cell that is out of step with those before it.
Board sheared_board(const Text& text, Grid grid, const std::vector<ShearedMark>& marks);

}  // namespace tilecount
