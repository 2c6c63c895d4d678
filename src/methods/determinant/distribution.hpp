#pragma once

#include "methods/distribution.hpp"

namespace tilecount {

/// As `by_determinant`, with primes of fewer bits, which are more often unlucky.
std::optional<Distribution> by_determinant_with(int prime_bits, const Task& task, Purpose purpose,
                                                Context& context);

}  // namespace tilecount
