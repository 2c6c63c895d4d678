#pragma once

#include <string>

#include "helpers.hpp"

namespace tilecount::test {

/// Small enough for the oracle: any wrap, moves and limits, flat or in a box, often symmetric. Its
/// tiles are alike only where both are limited, so that none merge.
TilingProblem random_problem(Random& random);

/// All that is needed to try the problem again by hand.
std::string described(const TilingProblem& problem);

}  // namespace tilecount::test
