#pragma once

#include <cmath>

#include "instance/sweep_order.hpp"

namespace tilecount {

inline constexpr std::string_view narrow_name = "narrowest found";

/// An order that keeps few cells on the frontier, with no geometry to go by. It is
/// never worse than the one outwards from a far cell, and is the same on every machine.
/// The search takes a small share of the `stake`, the seconds that the job would otherwise take,
/// and `effort` scales the share.
SweepOrder narrow_order(const Cover& cover, double stake = HUGE_VAL, double effort = 1);

}  // namespace tilecount
