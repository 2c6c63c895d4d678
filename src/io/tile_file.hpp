#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/text.hpp"
#include "io/tiles.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {

// The three forms of a tile file; see docs/tiles.md. Tiles without limits of their own get
// `copies`.

/// The entries, as `--tiles` takes them, if the file lists names.
std::optional<std::vector<std::string>> listed_names(const Text& text);

bool lists_coordinates(const Text& text);
std::vector<Tile> parse_tile_coordinates(const Text& text, const Copies& copies);

TileList parse_tile_pictures(const Text& text, const Copies& copies, const TileSetting& setting);

/// "3" or "0-1"; "2-" has no upper limit. Absent if the text is neither.
std::optional<Copies> as_copies(std::string_view text);

/// Whether `--tiles` knows this name, or size of a brick, perhaps with limits after a colon.
bool names_tiles(std::string_view entry);

/// What a message says about a name that it does not know.
std::string unknown_tile(std::string_view name);

}  // namespace tilecount
