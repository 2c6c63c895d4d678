#pragma once

#include "methods/method.hpp"

namespace tilecount::profile {

/// Absent where the table would be too wide.
std::optional<Offer> offer_samples(const Task& task, Context& context);
std::optional<Offer> offer_odds(const Task& task, Context& context);

}  // namespace tilecount::profile
