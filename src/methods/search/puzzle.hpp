#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "instance/quotas.hpp"
#include "instance/sweep_order.hpp"

namespace tilecount::search {

/// For each placement, how many tilings one that uses it stands for; 0 leaves the placement out.
using Weights = std::vector<std::uint8_t>;

/// Keeps, of each orbit of `pivot`'s placements, the one that the order meets first. The piece must
/// be used exactly once. `images` are the permutations of the placements under a whole group.
Weights break_symmetry(const Cover& cover, const SweepOrder& order, std::uint32_t pivot,
                       const std::vector<Permutation>& images);

using Neighbours = std::vector<std::array<std::uint32_t, 2>>;

/// Pairs of neighbouring cells whose positions differ by one amount.
struct Link {
  std::size_t distance = 0;
  std::vector<std::uint32_t> lower_positions;
};

/// A cover laid out for the search, which always fills the first empty cell. The placements that
/// begin at a cell sit in slots, and each piece has the same slots at every cell.
struct Puzzle {
  /// Areas are in twelfths of a cell, as a copy in a quotient may cover a fraction.
  static constexpr int area_unit = 12;

  Puzzle(const Cover& cover, const Quotas& quotas, const SweepOrder& order, const Weights& weights,
         const Neighbours& neighbours);

  struct Move {
    std::vector<std::uint32_t> positions;  ///< Empty in a slot that is not used.
    std::uint16_t stock = 0;
    std::uint16_t copies = 0;
    std::uint8_t weight = 0;
    std::uint32_t placement = 0;
  };
  /// The copies of a counted piece. One more stock, with no end, serves all other pieces.
  struct Stock {
    int most = 0;
    int spare = 0;  ///< Those that may be left over.
    int area_per_copy = 0;
    std::size_t first_slot = 0;
    std::size_t end_slot = 0;
    std::size_t last_chance = 0;  ///< The last position at which one can begin.
  };

  std::size_t cells;
  std::size_t slots = 0;
  std::size_t reach = 1;    ///< The most by which a placement's positions differ.
  std::vector<Move> moves;  ///< By position, then slot.
  std::vector<Stock> stocks;
  std::uint32_t tallied;
  /// An empty cell needs an empty neighbour along one of the links, unless it is exempt.
  std::vector<Link> links;
  std::vector<std::uint32_t> exempt;

 private:
  void find_links(const Neighbours& neighbours, const std::vector<std::uint32_t>& positions);
};

}  // namespace tilecount::search
