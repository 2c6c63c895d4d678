#pragma once

#include <string>
#include <string_view>

#include "tilecount/lines.hpp"

namespace tilecount {

Lines::Kind parse_line_kind(std::string_view text);

/// The text of an `--end` as "R,C" or "R,C,L". On a graph it is "NAME" or, in layers, "NAME@L".
std::string as_coordinates(std::string_view text, const Board& board, bool has_layers);

Cell parse_end(std::string_view text, const Board& board);

}  // namespace tilecount
