#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "instance/lists.hpp"
#include "instance/weight.hpp"
#include "tilecount/tiling.hpp"

namespace tilecount {

/// One way to lay a piece.
struct Placement {
  std::uint32_t begin = 0;  ///< Where its cells start in Cover::covered.
  std::uint32_t size = 0;
  std::uint32_t piece = 0;
  std::uint16_t orientation = 0;
  std::uint16_t copies = 1;  ///< How many of the piece it uses up; more than 1 only in a quotient.
};

/// A tiling problem with the geometry taken out: choose placements that cover each cell once.
/// Tiles, boxes and wraps differ only in their placements, so the methods need not know of them.
struct Cover {
  std::size_t cells = 0;  ///< They are numbered from 0.
  std::vector<Placement> placements;
  std::vector<std::uint32_t> covered;
  std::vector<Copies> limits;  ///< For each piece.
  /// Cells with just one placement of their own, which stands for leaving them bare. Every other
  /// placement has a cell that is not among them. A method may ignore this.
  std::vector<std::uint32_t> optional_cells = {};
  /// The distinct ones, and each placement's index among them; no indexes if all are plain.
  std::vector<Weight> weights{Weight()};
  std::vector<std::uint32_t> weight_indexes = {};
  /// So many last cells only carry a rule's state along one order of the sweep. In that order, the
  /// placements that begin at them never leave a choice.
  std::size_t wire_cells = 0;

  [[nodiscard]] std::uint32_t weight_index(std::size_t placement) const {
    return weight_indexes.empty() ? 0 : weight_indexes[placement];
  }
  [[nodiscard]] const Weight& weight_of(std::size_t placement) const {
    return weights[weight_index(placement)];
  }
  [[nodiscard]] Weight weight_of(std::span<const std::uint32_t> several) const;
  [[nodiscard]] bool has_negative_weight() const;

  /// They come in the order of the orientation's own cells.
  [[nodiscard]] std::span<const std::uint32_t> cells_of(const Placement& placement) const {
    return std::span(covered).subspan(placement.begin, placement.size);
  }
  /// With room for the cells' coordinates, which orders and pictures need.
  [[nodiscard]] std::size_t bytes() const {
    return cells * sizeof(Cell) + placements.size() * sizeof(Placement) +
           (covered.size() + weight_indexes.size()) * sizeof(std::uint32_t);
  }

  /// Appends a placement, and fills in its `begin` and `size`.
  void add(Placement placement, std::span<const std::uint32_t> under);
  /// Gives each placement, by its index, a new weight. Those in the table keep their numbers.
  void weigh(const std::function<Weight(std::uint32_t)>& weight, WeightTable table = {});
  void drop_placements(const std::function<bool(std::size_t)>& is_dropped);
  void drop_placements_of_weight_zero();
};

/// A tiling, as indexes into the placements of its cover.
using Choices = std::vector<std::uint32_t>;
using Permutation = std::vector<std::uint32_t>;

/// A proved upper bound on the logarithm to base 2 of the number of tilings, or of the sum of
/// their factors' sizes. It also bounds the ways to cover the first cells of any sweep that has
/// them at `positions`, if those are given.
double count_bits_bound(const Cover& cover, std::span<const std::uint32_t> positions = {});

/// The same for each slice of a strip, from one whose `taken` cells come first, and all that they
/// reach.
double slice_bits_bound(const Cover& cover, std::span<const std::uint32_t> positions,
                        std::size_t taken);

/// For flat dominoes: the tiling in which each cell has this partner.
Choices dominoes_of(const Cover& cover, const std::vector<std::uint32_t>& partners);

/// For each cell, the placements that cover it.
Lists placements_by_cell(const Cover& cover);

}  // namespace tilecount
