#pragma once

#include <optional>
#include <vector>

#include "lattice/cell_index.hpp"

namespace tilecount::rules {

/// What constraints are about: the board's cells, in reading order, and then the links that rules
/// have asked for. A cell's letter is the piece that covers it. A link's is `joined` where one tile
/// has both its ends, and else any of the links' own letters.
///
/// A wrapped board is seen as a pattern that repeats, so positions may lie beyond a seam.
class Variables {
 public:
  static constexpr std::uint32_t joined = 1;

  struct Link {
    std::uint32_t from;
    std::uint32_t to;
    Cell step;
  };

  explicit Variables(Board cells);

  Board board;
  std::vector<Cell> positions;
  std::vector<Link> links;

  [[nodiscard]] std::uint32_t cells() const { return static_cast<std::uint32_t>(positions.size()); }
  [[nodiscard]] std::optional<std::uint32_t> at(const Cell& position) const;
  /// Those on the board.
  [[nodiscard]] std::vector<Cell> neighbours_of(std::uint32_t cell) const;

  /// Makes it if it is new. Absent unless both ends are on the board.
  std::optional<std::uint32_t> link(const Cell& one, const Cell& other);
  /// Absent unless it was made.
  [[nodiscard]] std::optional<std::uint32_t> find_link(const Cell& one, const Cell& other) const;

 private:
  /// The same from either end.
  [[nodiscard]] std::optional<Link> link_between(const Cell& one, const Cell& other) const;

  CellIndex index_;
  std::vector<std::vector<std::uint32_t>> adjacent_;    // of a graph's vertices
  std::vector<std::vector<std::uint32_t>> links_from_;  // each cell's
};

}  // namespace tilecount::rules
