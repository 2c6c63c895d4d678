#include "draw/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "draw/owners.hpp"

namespace tilecount {
namespace {

// Okabe and Ito's colours, then some of Paul Tol's; both sets are made for colour-blind readers.
constexpr std::array<Colour, 14> distinct{0x0072B2, 0xF0E442, 0xD55E00, 0x56B4E9, 0x009E73,
                                          0xE69F00, 0xCC79A7, 0x332288, 0xDDCC77, 0x882255,
                                          0xBBBBBB, 0x117733, 0xCCEEFF, 0x999933};

}  // namespace

Palette::Palette(const Board& board, std::span<const Tiling> tilings)
    : dominoes_(polyforms(2, board.grid(), true)),
      period_(lattice_of(board).period()),
      parities_(board.grid() == Grid::square ? 2 : 1) {
  for (const Tiling& tiling : tilings) {
    for (const PlacedTile& tile : tiling) {
      if (!direction_of(tile)) {
        numbers_[tile.tile];
      } else if (!domino_name_) {
        domino_name_ = tile.tile;
      }
    }
  }
  // A lone tile would all be dark blue, against which its outlines are faint.
  std::size_t next = !domino_name_ && numbers_.size() == 1 ? 3
                     : domino_name_                        ? parities_ * dominoes_.size()
                                                           : 0;
  for (auto& [name, number] : numbers_) number = next++;
}

std::optional<std::size_t> Palette::direction_of(const PlacedTile& tile) const {
  const std::vector<Cell>& cells = unfolded(tile);
  if (cells.size() != 2 || (domino_name_ && tile.tile != *domino_name_)) return std::nullopt;
  const auto found = std::ranges::find_if(dominoes_, [&](const Shape& domino) {
    return domino[1] - domino[0] == cells[1] - cells[0] &&
           (cells[0] - domino[0]).column % period_ == 0;
  });
  if (found == dominoes_.end()) return std::nullopt;
  return parities_ * static_cast<std::size_t>(found - dominoes_.begin()) +
         static_cast<std::size_t>(cells[0].row + cells[0].column) % parities_;
}

Colour Palette::colour_of(const PlacedTile& tile) const {
  const std::optional<std::size_t> direction = direction_of(tile);
  return nth_colour(direction ? *direction : numbers_.at(tile.tile));
}

Colour nth_colour(std::size_t number) {
  return blend(distinct[number % distinct.size()], white,
               0.3 * static_cast<double>(number / distinct.size() % 3));
}

Colour blend(Colour from, Colour to, double share) {
  Colour mixed = 0;
  for (const int shift : {0, 8, 16}) {
    mixed |=
        static_cast<Colour>(std::lround(std::lerp(from >> shift & 255, to >> shift & 255, share)))
        << shift;
  }
  return mixed;
}

// Five points on the viridis scale of Smith and van der Walt.
Colour heat(double share) {
  constexpr std::array<Colour, 5> stops{0x440154, 0x3B528B, 0x21918C, 0x5EC962, 0xFDE725};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return blend(stops[below], stops[below + 1], place - static_cast<double>(below));
}

bool is_dark(Colour colour) {
  return 3 * (colour >> 16) + 6 * (colour >> 8 & 255) + (colour & 255) < 1200;
}

}  // namespace tilecount
