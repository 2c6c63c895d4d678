#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "model/quotas.hpp"
#include "model/symmetry.hpp"
#include "tiling/frontier/words.hpp"
#include "tiling/sweep_order.hpp"

namespace tilecount::frontier {

/// Where a key holds the copies used of one piece. No counter straddles two words.
struct Counter {
  std::size_t word = 0;
  unsigned shift = 0;
  Word mask = 0;
  Quota quota;

  [[nodiscard]] std::uint32_t read(const Word* key) const {
    return static_cast<std::uint32_t>(key[word] >> shift & mask);
  }
};

/// A cover in the order of one sweep. After the first t cells, a state's key holds the counters and
/// then, by rank, a bit for each later cell that a placement begun by then may reach.
struct Route {
  /// `symmetries` are permutations of the cells that keep the placements and all counted pieces.
  Route(std::shared_ptr<const Cover> cover, const Quotas& quotas, SweepOrder order,
        const std::vector<Permutation>& symmetries);

  std::shared_ptr<const Cover> cover;
  Quotas quotas;
  SweepOrder order;
  std::vector<std::uint32_t> ranks;
  Lists starting;                         ///< For each cell, the placements that begin there.
  std::vector<std::uint32_t> first_rank;  ///< For each placement.
  std::vector<Counter> counters;
  std::size_t counter_bits = 0;
  std::size_t width = 0;  ///< The most cells in a key.
  /// For each t, a rough guide to the logarithm of the number of states; see estimate.cpp.
  std::vector<float> disorder;

  struct Mirror {
    Permutation ranks;
    std::vector<bool>
        keeps_first;  ///< For each t, whether it maps the first t cells to themselves.
  };
  std::vector<Mirror> mirrors;

  [[nodiscard]] std::size_t cells() const { return ranks.size(); }
  [[nodiscard]] std::size_t key_words() const { return words_for(counter_bits + width); }

 private:
  void lay_out_counters();
  void survey();
  void add_mirror(const Permutation& cell_images);
};

}  // namespace tilecount::frontier
