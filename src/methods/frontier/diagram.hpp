#pragma once

#include "methods/method.hpp"

namespace tilecount::frontier {

std::optional<Offer> offer_diagram(const Task& task, Context& context);

}  // namespace tilecount::frontier
