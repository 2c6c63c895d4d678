#pragma once

#include <string_view>

#include "io/text.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {

/// What the reading of a tile file needs to know of the board.
struct TileSetting {
  Grid grid = Grid::square;
  bool is_flat = true;
  bool are_symbols = false;  ///< Whether the entries are those of `--symbols`.
  std::u32string colours = {};
  FileReader read = read_file;
};

/// The marks that `--colours` names.
std::u32string parse_colours(std::string_view text, Grid grid);

/// The grid of the first of these tiles whose name belongs to one other than squares.
std::optional<Grid> grid_named_by(std::string_view tiles);

/// Adds the tiles of one entry of `--tiles`: a name or @FILE, perhaps with limits and moves after a
/// colon.
void append_tiles(TileList& list, std::string_view entry, const TileSetting& setting);
/// Those of all the entries.
TileList read_tiles(std::string_view text, const TileSetting& setting);

}  // namespace tilecount
