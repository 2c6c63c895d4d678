#include "draw/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "draw/owners.hpp"

namespace tilecount {
namespace {

// Okabe and Ito's colours, then some of Paul Tol's; both sets are made for colour-blind readers.
constexpr std::array<Colour, 14> distinct{0x0072B2, 0xF0E442, 0xD55E00, 0x56B4E9, 0x009E73,
                                          0xE69F00, 0xCC79A7, 0x332288, 0xDDCC77, 0x882255,
                                          0xBBBBBB, 0x117733, 0xCCEEFF, 0x999933};

Colour blend(Colour from, Colour to, double share) {
  Colour mixed = 0;
  for (const int shift : {0, 8, 16}) {
    mixed |=
        static_cast<Colour>(std::lround(std::lerp(from >> shift & 255, to >> shift & 255, share)))
        << shift;
  }
  return mixed;
}

bool is_flat_domino(const PlacedTile& tile) {
  const std::vector<Cell>& cells = unfolded(tile);
  return cells.size() == 2 &&
         (cells[1] - cells[0] == Cell{0, 1} || cells[1] - cells[0] == Cell{1, 0});
}

}  // namespace

std::vector<Colour> colours_of(const Tiling& tiling) {
  const auto domino = std::ranges::find_if(tiling, is_flat_domino);
  const auto takes_four = [&](const PlacedTile& tile) {
    return is_flat_domino(tile) && tile.tile == domino->tile;
  };
  std::map<std::string_view, std::size_t> numbers;
  for (const PlacedTile& tile : tiling) {
    if (!takes_four(tile)) numbers[tile.tile];
  }
  std::size_t next = domino == tiling.end() ? 0 : 4;
  for (auto& [name, number] : numbers) number = next++;

  std::vector<Colour> colours;
  colours.reserve(tiling.size());
  for (const PlacedTile& tile : tiling) {
    const std::vector<Cell>& cells = unfolded(tile);
    const std::size_t number = takes_four(tile) ? (cells[0].row == cells[1].row ? 0U : 2U) +
                                                      ((cells[0].row + cells[0].column) & 1)
                                                : numbers[tile.tile];
    colours.push_back(blend(distinct[number % distinct.size()], white,
                            0.3 * static_cast<double>(number / distinct.size() % 3)));
  }
  return colours;
}

// Five points on the viridis scale of Smith and van der Walt.
Colour heat(double probability) {
  constexpr std::array<Colour, 5> stops{0x440154, 0x3B528B, 0x21918C, 0x5EC962, 0xFDE725};
  const double place = std::clamp(probability, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return blend(stops[below], stops[below + 1], place - static_cast<double>(below));
}

bool is_dark(Colour colour) {
  return 3 * (colour >> 16) + 6 * (colour >> 8 & 255) + (colour & 255) < 1200;
}

}  // namespace tilecount
