#pragma once

#include <functional>

#include "model/board_instance.hpp"

namespace tilecount {

/// Tiles a whole rectangle or box by cutting it into small ones whose tilings are known.
class Blocks {
 public:
  /// Looks for a tiling of a small box. Absent if it finds none.
  using Solver = std::function<std::optional<Choices>(const Instance&, const Cover&)>;

  /// Whether the board is whole, and no piece is limited.
  static bool suit(const Board& board, const Pieces& pieces);

  /// The cover must be the board's, and outlive this.
  Blocks(Board board, Pieces pieces, const Cover& cover);

  /// The boxes are tried in rounds, the smallest first.
  [[nodiscard]] bool is_at_first_box() const { return next_ == 0; }
  /// Tries the next box that is not yet known to tile. Returns the board's tiling once there is
  /// one.
  std::optional<Choices> try_next(const Solver& solve);

 private:
  using Sides = std::array<std::size_t, 3>;
  /// How a box is tiled: as it is, or as two after a cut across an axis.
  struct Cut {
    std::uint8_t axis = unknown;
    std::uint32_t at = 0;  ///< Or, for a prime, its index.
  };
  struct PlacedPiece {
    std::uint32_t piece;
    std::vector<Cell> cells;
  };
  static constexpr std::uint8_t prime = 3;
  static constexpr std::uint8_t unknown = 4;

  Cut& cut_of(const Sides& sides);
  void combine();
  [[nodiscard]] Choices assemble();

  Board board_;
  Pieces pieces_;
  const Cover& cover_;
  Sides whole_;
  std::vector<Sides> candidates_;
  std::size_t next_ = 0;
  std::vector<Cut> cuts_;  // for every box within the whole
  std::vector<std::vector<PlacedPiece>> primes_;
  std::array<std::vector<std::size_t>, 3> prime_sides_;
};

}  // namespace tilecount
