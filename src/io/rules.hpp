#pragma once

#include <string_view>

#include "tilecount/parse.hpp"

namespace tilecount {

/// One entry of `--symbols`, without its limits.
Tile symbol_called(std::string_view name);

/// Sets those that `--rule` names.
void add_named_rules(std::string_view text, Rules& rules);

/// One colour for all sides, or four. `?` is any.
std::array<std::optional<std::string>, 4> parse_border(std::string_view text);

}  // namespace tilecount
