#pragma once

#include "methods/frontier/route.hpp"

namespace tilecount::frontier {

/// The cells of the stage that begins after `done`, in a sweep that may reach `peak_states`. If
/// those are many, it weighs the choices.
std::size_t quickest_stage(const Route& route, std::size_t done, std::size_t slice_end,
                           double peak_states);

}  // namespace tilecount::frontier
