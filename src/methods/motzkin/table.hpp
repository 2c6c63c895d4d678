#pragma once

#include "arith/bits.hpp"
#include "methods/motzkin/patterns.hpp"
#include "runtime/buffer.hpp"

namespace tilecount::motzkin {

/// The places on a cut that have a line, as bits.
using Mask = std::uint64_t;

/// For each mask, a run with an entry for each pattern of its lines. A mask and a pattern together
/// are a Motzkin word, and where its entry lies is its rank.
template <class Entry>
class Table {
 public:
  struct Run {
    Entry* numbers;
    std::size_t size;
    /// Unless this is set, the run is all zeros. That spares the masks that holes, the first rows
    /// or the colours of a chessboard rule out.
    bool& is_reached;
  };

  Table(std::size_t places, const Patterns& patterns, std::size_t moduli, Budget& budget)
      : low_places_(static_cast<unsigned>(places / 2)),
        is_reached_(budget, std::size_t{1} << places) {
    for (std::size_t high_lines = 0; high_lines <= places - low_places_; ++high_lines) {
      std::vector<std::size_t>& starts = low_starts_.emplace_back(1, 0);
      for (Mask low = 0; low >> low_places_ == 0; ++low)
        starts.push_back(starts.back() + patterns.count(high_lines + bits_set(low)) * moduli);
    }
    std::size_t total = 0;
    for (Mask high = 0; high >> (places - low_places_) == 0; ++high) {
      const std::vector<std::size_t>& starts = low_starts_[bits_set(high)];
      highs_.push_back({std::exchange(total, total + starts.back()), starts.data()});
    }
    numbers_ = Buffer<Entry>(budget, total + 1);
  }

  [[nodiscard]] bool is_reached(Mask mask) const { return is_reached_[mask]; }
  Run operator[](Mask mask) const {
    const auto [start, low_starts] = highs_[mask >> low_places_];
    const std::size_t* own = low_starts + (mask & low_bits(low_places_));
    return {&numbers_[start + own[0]], own[1] - own[0], is_reached_[mask]};
  }

  [[nodiscard]] std::span<Entry> numbers() const { return {numbers_.data(), numbers_.size()}; }
  [[nodiscard]] std::span<bool> flags() const { return {is_reached_.data(), is_reached_.size()}; }

 private:
  /// The runs of the masks with one upper half lie together.
  struct High {
    std::size_t start;
    const std::size_t* low_starts;
  };

  unsigned low_places_;
  std::vector<std::vector<std::size_t>>
      low_starts_;  // by the upper half's lines, and the lower half
  std::vector<High> highs_;
  Buffer<bool> is_reached_;
  Buffer<Entry> numbers_;
};

}  // namespace tilecount::motzkin
