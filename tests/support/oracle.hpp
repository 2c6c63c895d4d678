#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tilecount/tiling.hpp"

namespace tilecount::test {

/// Lists every tiling by plain backtracking. It shares no code with the library beyond
/// Board::contains, and takes each tile as a piece of its own: like shapes do not merge.
std::uint64_t backtrack_count(const TilingProblem& problem);

/// The same, by the number of copies of one tile; the list ends at the most that occur.
std::vector<std::uint64_t> backtrack_count_by(const TilingProblem& problem, std::size_t tile);

/// For each list of the copies of these names that occurs, the sum of the weights of its tilings.
/// It takes no notice of `most` and `fewest`. With placements' weights, the board has no seam.
std::map<std::vector<std::uint64_t>, Fraction> backtrack_weights(
    const TilingProblem& problem, const std::vector<std::string>& names);

/// The weight of one tile on these cells, with its shifts if there is a period.
Fraction weight_of(const TilingProblem& problem, const std::string& tile,
                   const std::vector<Cell>& cells);

/// The tile's different images under the problem's moves, each sorted and shifted to the origin.
std::vector<std::vector<Cell>> images_of(const Tile& tile, const TilingProblem& problem);

}  // namespace tilecount::test
