#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tilecount/board.hpp"

namespace tilecount {

struct PlacedSymbol {
  Cell cell;
  std::string symbol;
};

/// Each cell with `symbol` has so many neighbours with `neighbour`.
struct Around {
  struct Range {
    std::uint64_t least = 0;
    std::optional<std::uint64_t> most = {};  ///< No limit if absent.
  };

  std::string symbol;
  std::string neighbour;
  std::vector<Range> counts;  ///< The number lies in one of these.
};

/// It occurs where all its cells are on the board, and hold its symbols.
struct Pattern {
  std::vector<PlacedSymbol> cells;
  bool is_fixed = false;  ///< Whether it is only shifted, whatever the problem's moves are.
};

/// What every way must obey. Names are those of tiles or symbols. docs/rules.md has the details.
struct Rules {
  bool tatami = false;      ///< No four tiles meet at a point.
  bool fault_free = false;  ///< Every line across the board cuts a tile.
  /// In each list, no two of those named are neighbours, be they alike or not.
  std::vector<std::vector<std::string>> apart = {};
  std::vector<Around> around = {};
  std::vector<Pattern> forbidden = {};
  /// For Wang tiles: the colour of the north, east, south and west edges that face no cell, or any.
  std::array<std::optional<std::string>, 4> border = {};
  std::vector<PlacedSymbol> given = {};
};

}  // namespace tilecount
