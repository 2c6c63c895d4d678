#pragma once

#include <cstdint>
#include <vector>

#include "tilecount/solve.hpp"

namespace tilecount {

/// 0xRRGGBB.
using Colour = std::uint32_t;

inline constexpr Colour white = 0xFFFFFF;
inline constexpr Colour ink_colour = 0x222222;
inline constexpr Colour rule_colour = 0xBBBBBB;
inline constexpr Colour bare_colour = 0xE8E8E8;
inline constexpr Colour mark_colour = 0xE69F00;

/// For each tile. Flat dominoes go by direction and parity, and all others by name.
std::vector<Colour> colours_of(const Tiling& tiling);

/// From dark at 0 to light at 1, so that it reads in grey too.
Colour heat(double probability);

bool is_dark(Colour colour);

}  // namespace tilecount
