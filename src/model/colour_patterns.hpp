#pragma once

#include <set>
#include <string>

#include "lattice/shape.hpp"

namespace tilecount {

/// A shape with the colour of each of its cells, which is 0 where any will do.
using ColouredShape = std::pair<Shape, std::u32string>;

ColouredShape turned(const ColouredShape& coloured, const Turn& turn);

/// How a tile's colours can lie on its orientations. Empty if it has none.
std::set<ColouredShape> colourings_of(const Tile& tile, const std::vector<Shape>& orientations,
                                      Moves moves, const Board& board);

}  // namespace tilecount
