#pragma once

#include <cstddef>

#include "methods/search/puzzle.hpp"
#include "methods/tree_search.hpp"

namespace tilecount::search {

inline constexpr std::size_t most_cells = 512;

/// Seconds on one core, from a random sample of so many positions at each depth.
double estimate_work(const Puzzle& puzzle, std::size_t sample_size, Context& context);

double table_bytes(const Puzzle& puzzle);

/// Exact, and with a count for each number of copies if a piece is tallied.
Counts count_leaves(const Puzzle& puzzle, Context& context, const OnLeaf& on_leaf = {});

}  // namespace tilecount::search
