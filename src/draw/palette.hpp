#pragma once

#include <cstdint>
#include <vector>

#include <map>
#include <span>

#include "tilecount/solve.hpp"

namespace tilecount {

/// 0xRRGGBB.
using Colour = std::uint32_t;

inline constexpr Colour white = 0xFFFFFF;
inline constexpr Colour ink_colour = 0x222222;
inline constexpr Colour rule_colour = 0xBBBBBB;
inline constexpr Colour bare_colour = 0xE8E8E8;
inline constexpr Colour mark_colour = 0xE69F00;

/// Tiles have a colour for each name, but flat dominoes one for each direction and, on squares,
/// each parity. The tilings must outlive it.
class Palette {
 public:
  Palette(const Board& board, std::span<const Tiling> tilings);

  [[nodiscard]] Colour colour_of(const PlacedTile& tile) const;

 private:
  [[nodiscard]] std::optional<std::size_t> direction_of(const PlacedTile& tile) const;

  std::vector<std::vector<Cell>> dominoes_;
  std::int64_t period_;
  std::size_t parities_;
  std::optional<std::string_view> domino_name_;
  std::map<std::string_view, std::size_t> numbers_;
};

/// Each of the first few dozen is told from the others.
Colour nth_colour(std::size_t number);

Colour blend(Colour from, Colour to, double share);

/// From dark at 0 to light at 1, so that it reads in grey too.
Colour heat(double share);

bool is_dark(Colour colour);

}  // namespace tilecount
