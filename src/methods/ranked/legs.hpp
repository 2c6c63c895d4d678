#pragma once

#include <optional>
#include <vector>

#include "instance/sweep_order.hpp"
#include "runtime/numbered.hpp"

namespace tilecount::ranked {

/// Which of some cells are covered.
using Mask = Uint128;

/// The work of one pass: about half a slice of the sweep. Cells are known by their bits in a row's
/// mask, so the legs of one slice are equal to those of the next.
struct Leg {
  struct Option {
    Mask cells;
    std::uint32_t weight;  ///< An index into Cover::weights.
    friend auto operator<=>(const Option&, const Option&) = default;
  };
  struct Target {
    Mask bit;
    std::vector<Option> options;  ///< The placements that begin at this cell.
    friend auto operator<=>(const Target&, const Target&) = default;
  };
  using Step = std::vector<Target>;

  std::vector<Step> steps;
  /// At the end: the bits of the cells that the next leg touches, and of the others, which make up
  /// its columns. Its rows have the former, and above them the columns of this one.
  std::vector<std::uint8_t> touched_next;
  std::vector<std::uint8_t> left_alone;

  friend auto operator<=>(const Leg&, const Leg&) = default;
};

struct Legs {
  std::vector<std::uint32_t> numbers;  ///< Of each leg in turn.
  std::size_t width = 0;               ///< The most cells on the frontier between two legs.
  /// The cells that are still open at the end, from the lowest bit.
  std::vector<std::uint32_t> row_cells;
  std::vector<std::uint32_t> column_cells;
};

/// Absent if some leg has more cells than a mask has bits. Open cells whose `partners` are on their
/// own side end up in the rows.
std::optional<Legs> cut_into_legs(const Cover& cover, const SweepOrder& order,
                                  const std::map<std::uint32_t, std::uint32_t>& partners,
                                  Numbered<Leg>& known);

}  // namespace tilecount::ranked
