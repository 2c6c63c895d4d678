#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tilecount/family.hpp"

namespace tilecount {

/// As `parse_family`, on sides like "6xN" or on one board. Adds the notes on its tile files.
Family read_family(std::variant<std::string_view, Board> board, std::string_view tiles,
                   const std::vector<std::string>& blocks, const std::optional<std::string>& layers,
                   std::vector<std::string>& notes);

}  // namespace tilecount
