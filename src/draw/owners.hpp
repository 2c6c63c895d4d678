#pragma once

#include <cstdint>
#include <vector>

#include "lattice/shape.hpp"
#include "tilecount/solve.hpp"

namespace tilecount {

/// For each position in a board's bounding box, the tile that lies there.
class Owners {
 public:
  static constexpr std::uint32_t blocked = ~0U;
  static constexpr std::uint32_t bare = blocked - 1;

  /// Throws if the box is too large to show, or a tile lies outside the board.
  Owners(const Board& board, const Tiling& tiling);

  /// `blocked` outside the box.
  std::uint32_t operator[](const Cell& cell) const;
  /// The sides of the box.
  [[nodiscard]] const Cell& size() const { return size_; }

 private:
  [[nodiscard]] std::size_t index(const Cell& cell) const;

  Cell size_;
  std::vector<std::uint32_t> owners_;
};

/// The tile as it would lie if no seam were in the way.
inline const std::vector<Cell>& unfolded(const PlacedTile& tile) {
  return tile.unwrapped.empty() ? tile.cells : tile.unwrapped;
}

inline Shape shape_of(const PlacedTile& tile, const Lattice& lattice) {
  return to_shape(unfolded(tile), lattice.period());
}

}  // namespace tilecount
