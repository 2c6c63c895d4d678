#pragma once

#include "helpers.hpp"

namespace tilecount::test {

/// Each puts random tiles and rules on the board, of the kinds that `ways_by_trial` knows there.
TilingProblem random_symbols(const Board& board, Random& random);
TilingProblem random_wang_tiles(const Board& board, Random& random);
TilingProblem random_ruled_tiles(const Board& board, Random& random);

/// Any of those, on a board of any grid and wrap, or a graph, that is small enough for the oracle.
TilingProblem random_ruled_problem(Random& random);

/// All that is needed to try the problem again by hand.
std::string with_its_rules(const TilingProblem& problem);

}  // namespace tilecount::test
