#pragma once

#include "instance/sweep_order.hpp"

namespace tilecount {

inline constexpr std::string_view narrow_name = "narrowest found";

/// An order that keeps few cells on the frontier, for a cover with no geometry to go by. It is
/// never worse than the one outwards from a far cell, and is the same on every machine.
SweepOrder narrow_order(const Cover& cover);

}  // namespace tilecount
