#pragma once

#include "methods/method.hpp"

namespace tilecount::frontier {

std::optional<Offer> offer_diagram(const Task& task, Context& context);
/// The same, with the price of the flows through it.
std::optional<Offer> offer_odds(const Task& task, Context& context);

}  // namespace tilecount::frontier
