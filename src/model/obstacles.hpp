#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/pieces.hpp"

namespace tilecount {

/// Why there is no tiling, where the area, the colours or the tiles' sizes show it. The board may
/// be of any size.
std::optional<std::string> find_obstacle(const Board& board, const Pieces& pieces);

/// The first of those tests, which needs no geometry.
std::optional<std::string> area_obstacle(const Integer& area, const Pieces& pieces);

/// Sentences for the user about a problem with no tiling. `why` may be empty.
std::vector<std::string> notes_on_none(const TilingProblem& problem, const std::string& why);

/// For those notes, after a search that went to its end.
std::string why_none_was_found(const TilingProblem& problem);

}  // namespace tilecount
