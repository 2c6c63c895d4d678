#pragma once

#include <optional>

#include "tilecount/parse.hpp"

namespace tilecount {

/// As parse_weight, but absent where the text is no number.
std::optional<Fraction> as_weight(std::string_view text);
/// What to tell the user then.
std::string not_a_weight(std::string_view text);

/// "NAME=W".
TileWeight parse_tile_weight(std::string_view text);

/// "RxC" or "RxCxD".
std::array<std::uint64_t, 3> parse_period(std::string_view text);

}  // namespace tilecount
