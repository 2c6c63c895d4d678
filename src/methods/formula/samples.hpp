#pragma once

#include "methods/method.hpp"

namespace tilecount::formula {

/// The task must be one that the formulas can count.
std::optional<Offer> offer_samples(const Task& task, Context& context);

}  // namespace tilecount::formula
