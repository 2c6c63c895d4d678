#pragma once

#include "methods/method.hpp"

namespace tilecount::profile {

/// Absent unless each member of the series is the start of the next, and the table fits.
std::optional<Offer> offer_terms(const Task& task, Context& context);

}  // namespace tilecount::profile
