#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/text.hpp"
#include "tilecount/tiling.hpp"

namespace tilecount {

/// "3" or "0-1"; "2-" has no upper limit. Absent if the text is neither.
std::optional<Copies> as_copies(std::string_view text);

/// The tiles drawn in a file; see docs/tiles.md. Those without limits of their own get `copies`.
std::vector<Tile> parse_tile_file(const Text& text, const Copies& copies);

}  // namespace tilecount
