#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/machine.hpp"
#include "sweep/words.hpp"

namespace tilecount::backtracking {

/// Placements as sets of items, each some words long. Word w of row r is at `bits[w * stride + r]`,
/// and `padding` rows of all ones come after the last.
struct Rows {
  static constexpr std::size_t padding = 8;

  /// With these, no vector lies across two lines of the cache.
  static std::size_t stride_for(std::size_t rows) {
    return (rows + 2 * padding - 1) / padding * padding;
  }
  static Word* aligned(Word* at) {
    return at + (-reinterpret_cast<std::uintptr_t>(at) / sizeof(Word)) % padding;
  }

  Word* bits = nullptr;
  std::size_t stride = 0;
  std::size_t count = 0;
};

/// The work of one node. Copies the rows that miss the items `taken`, which must not be none, and
/// lists those of them that have the item in `due` with the fewest. Returns how many they are; if
/// 0, the copy may be unfinished. The copy and the list need room for all rows and the padding.
using RowKernel = std::size_t (*)(const Rows& from, std::size_t words, const Word* taken,
                                  const Word* due, Rows& to, Word* list);

RowKernel row_kernel(Simd simd, std::size_t words);

}  // namespace tilecount::backtracking
