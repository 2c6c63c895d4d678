#pragma once

#include "instance/structure.hpp"
#include "model/rules/constrained.hpp"

namespace tilecount::rules {

/// Each placement must cover one variable. The symmetry is its own inverse, and takes the start of
/// the order to its end; `images` and `piece_images` are what it does. Absent if it does not suit.
std::optional<HalfCover> first_half(const Constrained& whole, const SweepOrder& order,
                                    const Permutation& images, const Permutation& piece_images);

}  // namespace tilecount::rules
