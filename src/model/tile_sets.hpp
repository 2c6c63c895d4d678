// The sets with a tile of every size: squares, rectangles and bars.

#pragma once

#include <string>
#include <vector>

#include "tilecount/tiling.hpp"

namespace tilecount {

inline bool has_every_size(const Tile& tile) {
  return tile.kind == Tile::Kind::squares || tile.kind == Tile::Kind::rectangles ||
         tile.kind == Tile::Kind::bars;
}

/// The problem's tiles, with the members that fit its board in place of each such set.
/// `tallies` are the names in `--by`.
std::vector<Tile> with_every_size(const TilingProblem& problem,
                                  const std::optional<std::string>& tallies);

/// "2x3". Unless tiles are fixed, the shorter side comes first.
std::string rectangle_name(std::int64_t rows, std::int64_t columns, bool is_fixed);

/// Whether the tilings can be told by their walls alone, which is far quicker. That needs one set
/// of rectangles or bars, of which no size is named or limited.
bool suits_walls(const TilingProblem& problem, const std::optional<std::string>& tallies);

/// Whether the number of tiles is weighed or asked for.
bool counts_tiles(const TilingProblem& problem, const std::optional<std::string>& tallies);

}  // namespace tilecount
