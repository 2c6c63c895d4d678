#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/text.hpp"
#include "tilecount/family.hpp"

namespace tilecount {

struct FamilyTexts {
  std::variant<std::string_view, Board> board;  ///< Sides like "6xN", or one board.
  std::optional<Grid> grid;
  std::string_view tiles;
  std::vector<std::string> blocks;
  std::optional<std::string> layers = {};
  bool are_symbols = false;  ///< Whether `tiles` is the text of `--symbols`.
  std::vector<std::string> ends = {};
  std::string colours = {};
  FileReader read = read_file;
};

/// As `parse_family` or, where K occurs, `parse_table`. Adds the notes on its tile files.
std::variant<Family, TableFamily> read_family(const FamilyTexts& texts,
                                              std::vector<std::string>& notes);

}  // namespace tilecount
