#pragma once

#include <string>

#include "helpers.hpp"

namespace tilecount::test {

/// An edge as its two cells, the lesser first, and a way as its edges in rising order.
using CellPair = std::pair<Cell, Cell>;
using EdgeSet = std::vector<CellPair>;

struct WeighedEdges {
  EdgeSet edges;
  Fraction weight;
};

/// The edges of a board with their weights, from lists of steps and rules for seams of its own.
std::vector<std::pair<CellPair, Fraction>> edges_by_trial(const TilingProblem& problem);

/// Tries every set of edges. It takes no notice of `most`, `fewest` and `up_to_symmetry`.
std::vector<WeighedEdges> lines_by_trial(const TilingProblem& problem);

EdgeSet edge_set_of(const Tiling& tiling);

/// Of any kind, with any ends among the board's cells.
Lines random_lines(const Board& board, Random& random);
/// On any grid, wrap or graph, and with few enough edges for a trial of all their sets.
TilingProblem random_line_problem(Random& random);
/// For all edges and, where two cells tell an edge, for some single ones.
void add_random_edge_weights(TilingProblem& problem, Random& random, bool may_be_negative);

/// All that is needed to try the problem again by hand.
std::string with_its_lines(const TilingProblem& problem);

}  // namespace tilecount::test
