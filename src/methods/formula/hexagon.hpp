#pragma once

#include "methods/method.hpp"

namespace tilecount::formula {

/// The task must be on a whole hexagon of lozenges.
Offer offer_hexagon(const Task& task);
Offer offer_hexagon_samples(const Task& task, Context& context);

}  // namespace tilecount::formula
