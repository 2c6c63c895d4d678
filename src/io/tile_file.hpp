#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/text.hpp"
#include "io/tiles.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {

/// What may follow a tile's name.
struct TileTerms {
  std::optional<Copies> copies = {};
  std::optional<Moves> moves = {};

  [[nodiscard]] TileTerms or_else(const TileTerms& usual) const {
    return {copies ? copies : usual.copies, moves ? moves : usual.moves};
  }
  [[nodiscard]] Tile applied_to(Tile tile) const {
    tile.copies = copies.value_or(tile.copies);
    tile.moves = moves;
    return tile;
  }
};

/// "T4:3:rotate", "T4: 3 rotate" or a part of that. What is neither limits nor moves stays in the
/// name, with its colon.
struct TileEntry {
  explicit TileEntry(std::string_view text);

  std::string name;
  TileTerms terms;
};

// The three forms of a tile file; see docs/tiles.md. Tiles without terms of their own get the
// `usual` ones.

/// The entries, as `--tiles` takes them, if the file lists names.
std::optional<std::vector<std::string>> listed_names(const Text& text);

bool lists_coordinates(const Text& text);
std::vector<Tile> parse_tile_coordinates(const Text& text, const TileTerms& usual);

TileList parse_tile_pictures(const Text& text, const TileTerms& usual, const TileSetting& setting);

/// "3" or "0-1"; "2-" has no upper limit. Absent if the text is neither.
std::optional<Copies> as_copies(std::string_view text);
std::optional<Moves> as_moves(std::string_view text);

/// Whether `--tiles` knows this name, or size of a brick, perhaps with terms after a colon.
bool names_tiles(std::string_view entry);

/// What a message says about a name that it does not know.
std::string unknown_tile(std::string_view name);

}  // namespace tilecount
