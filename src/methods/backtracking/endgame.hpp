#pragma once

#include <optional>
#include <span>

#include "methods/backtracking/row_kernel.hpp"
#include "runtime/resources.hpp"

namespace tilecount::backtracking {

/// Counts the tilings below a node whose rows have at most 64 items between them.
class Endgame {
 public:
  explicit Endgame(Resources& resources)
      : monitor_(resources), booking_(resources), branch_(row_kernel(resources.simd(), 1)) {}

  /// Every item must be exclusive. Each tiling has one of the rows `listed`. Absent if there are
  /// more items.
  std::optional<Word> count(const Rows& rows, std::size_t words, const Word* due,
                            std::span<const Word> listed);

 private:
  Word count_below(const Rows& rows, Word due, std::span<const Word> listed, Word* room);

  Monitor& monitor_;
  Booking booking_;
  RowKernel branch_;
  std::vector<Word> live_;
  std::vector<std::uint8_t> new_bits_;  // by item
  std::vector<Word> stack_;
  std::size_t nodes_ = 0;
};

}  // namespace tilecount::backtracking
