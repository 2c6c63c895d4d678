#pragma once

#include "methods/frontier/mirrors.hpp"
#include "methods/frontier/stage.hpp"

namespace tilecount::frontier {

/// What all threads need to take one layer to the next.
struct Step {
  const Route& route;
  const Stage& stage;
  const Mirrors& mirrors;
  const Word* next_outside;  ///< The next stage's `outside`, by which new states find a bucket.
  std::size_t cells_left;
  std::size_t key_words;
  std::size_t old_limbs;
  std::size_t limbs;  ///< Enough for any new count.
  /// 0 for exact counts. Residues go from 1 to the modulus, so that no count is ever 0.
  Word modulus;
  std::size_t most_sums;         ///< That memory allows for several groups at once.
  std::size_t most_table_bytes;  ///< A bucket with more moves is done in parts.
};

/// For the arrays that a thread keeps from one bucket to the next.
template <class Item>
void ensure(std::vector<Item>& items, std::size_t size) {
  if (items.size() < size) items.resize(size + size / 4);
}

}  // namespace tilecount::frontier
