#pragma once

#include <vector>

#include "instance/task.hpp"
#include "methods/backtracking/row_kernel.hpp"
#include "runtime/packet.hpp"

namespace tilecount::backtracking {

/// A placement for the first level of the tree, and how many tilings each one with it stands for.
struct Opening {
  std::uint32_t placement;
  std::uint32_t weight = 1;
};

/// A cover as a matrix of bits, with a row for each placement. Its items are the cells and the
/// counted pieces.
struct Matrix {
  /// Whether the task is small enough.
  static bool takes(const Task& task) {
    const double items =
        task.instance->area.get_d() + static_cast<double>(task.instance->stocks.size());
    return !task.instance->has_wires() && items <= 4096 &&
           task.instance->cover_entries() * items / 64 <= 1 << 23;
  }

  /// Every tiling must have just one of the `first` placements, or of their images. Without any,
  /// the tree starts at the item with the fewest. The rows are tried by rising `rank`, if that is
  /// given for each placement. The cover must outlive the matrix.
  Matrix(const Cover& source, Quotas counted, std::vector<Opening> first, bool lists_tilings,
         std::span<const float> rank = {});

  [[nodiscard]] Rows rows() const { return {bits.data(), stride, placements.size()}; }
  [[nodiscard]] Packet layout() const;

  const Cover& cover;
  Quotas quotas;
  std::vector<Opening> openings;
  std::vector<std::uint32_t> placements;  ///< Of each row.
  std::vector<std::uint32_t> item_of_cell;
  std::vector<std::uint32_t> item_of_quota;
  /// A cell that may stay bare has no row for that. Here are those placements.
  Choices fillers;
  /// Whether some piece needs a counter, as it may be used more than once or is tallied.
  bool has_counters = false;
  /// If the walker must tell rows apart, each has its placement's index in its top 32 bits or
  /// fewer.
  unsigned index_shift = 64;

  std::size_t words = 0;
  std::size_t stride = 0;
  mutable std::vector<Word> bits;  ///< Never written again, but Rows serves for output too.
  std::vector<Word> exclusive;     ///< The items that at most one row of a tiling has.
  std::vector<Word> primary;       ///< Those that just one has.

  /// Sets the items of a placement in a row whose words lie so far apart.
  void mark(std::uint32_t placement, Word* row, std::size_t distance) const;

 private:
  [[nodiscard]] std::vector<bool> choose_rows();
  std::size_t number_items(const std::vector<bool>& may_be_bare);
  void open_at_scarcest_cell(const std::vector<bool>& may_be_bare);
};

}  // namespace tilecount::backtracking
