#pragma once

#include <string>

#include "helpers.hpp"

namespace tilecount::test {

/// Small enough for the oracle: any wrap, moves and limits, flat or in a box, often symmetric. Its
/// tiles are alike only where both are limited, so that none merge.
TilingProblem random_problem(Random& random);

/// Often 0, a fraction or very large; negative only if it `may_be_negative`.
Fraction random_weight(Random& random, bool may_be_negative);
/// Adds some to tiles and, if there is no seam, perhaps to placements, with or without a period.
void add_random_weights(TilingProblem& problem, Random& random, bool may_be_negative);
/// That of a tile, "tiles" or, if there are any, "gap".
std::string random_name(const TilingProblem& problem, Random& random);

/// All that is needed to try the problem again by hand.
std::string described(const TilingProblem& problem);

}  // namespace tilecount::test
