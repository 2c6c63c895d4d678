#include "model/colour_patterns.hpp"

#include <algorithm>
#include <map>

#include "runtime/fail.hpp"

namespace tilecount {

ColouredShape turned(const ColouredShape& coloured, const Turn& turn) {
  std::map<Cell, char32_t> images;
  for (std::size_t i = 0; i < coloured.first.size(); ++i)
    images[turn(coloured.first[i])] = coloured.second[i];
  ColouredShape image;
  for (const auto& [cell, colour] : images) {
    image.first.push_back(cell);
    image.second += colour;
  }
  return {to_shape(image.first, turn.period()), image.second};
}

std::set<ColouredShape> colourings_of(const Tile& tile, const std::vector<Shape>& orientations,
                                      Moves moves, const Board& board) {
  const std::u32string& colours = tile.cell_colours;
  std::set<ColouredShape> all;
  if (std::ranges::count(colours, 0) == std::ssize(colours)) return all;
  if (colours.size() != tile.cells.size())
    bad_input("the tile {} must have a colour for each of its cells, or none", tile.name);
  // One cell and two neighbours lie in every way that the grid has, be it by a turn or not.
  if (tile.cells.size() == 1 || (tile.cells.size() == 2 && tile.grid != lattice_of(board).tiles)) {
    for (const Shape& shape : orientations) {
      all.emplace(shape, colours);
      if (moves != Moves::fixed)
        all.emplace(shape, std::u32string(colours.rbegin(), colours.rend()));
    }
    return all;
  }
  const bool is_in_plane = board.is_flat() && extent_of(to_shape(tile.cells)).layers == 1;
  for (const Turn& turn : turns_of(board.grid(), moves)) {
    const ColouredShape image = turned({tile.cells, colours}, turn);
    if ((!is_in_plane || turn.keeps_layers()) &&
        std::ranges::binary_search(orientations, image.first))
      all.insert(image);
  }
  return all;
}

}  // namespace tilecount
