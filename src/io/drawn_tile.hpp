#pragma once

#include <set>
#include <vector>

#include "io/text.hpp"
#include "tilecount/board.hpp"

namespace tilecount {

/// A line of a tile file, and the row and layer that it draws.
struct TileRow {
  std::size_t line;
  Cell start;
};

/// The picture of one tile, read.
struct DrawnTile {
  /// Throws where the rows can be read in two ways.
  DrawnTile(const Text& text, const std::vector<TileRow>& rows, Grid grid,
            std::u32string_view colour_marks);

  std::vector<Cell> cells;
  std::u32string colours;  ///< As a Tile has them.
  std::set<char32_t> solid_marks;
  bool has_fields = false;  ///< Whether it has separators, as a spreadsheet writes them.
  /// Whether its marks stand apart, with blanks between. These were taken for mere spacing.
  bool is_spaced = false;
  /// Whether something shows that such blanks are no gaps: a mark for those, or the digit 1.
  bool explains_spacing = false;
};

}  // namespace tilecount
