#pragma once

#include "methods/method.hpp"

namespace tilecount::determinant {

/// For plain dominoes. Primes of fewer bits are more often unlucky, which a test can use.
Offer offer_samples_with(int prime_bits, const Task& task, Resources& resources);
std::optional<Offer> offer_samples(const Task& task, Context& context);
std::optional<Offer> offer_odds(const Task& task, Context& context);

}  // namespace tilecount::determinant
