#pragma once

#include <bit>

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
      : low_bits_(places / 2), is_reached_(budget, std::size_t{1} << places) {
    for (std::size_t lines = 0; lines <= places; ++lines)
      sizes_.push_back(patterns.count(lines) * moduli);
    std::vector<std::size_t> totals;
    for (std::size_t high_lines = 0; high_lines <= places - low_bits_; ++high_lines) {
      totals.push_back(0);
      for (Mask low = 0; low >> low_bits_ == 0; ++low) {
        low_starts_.push_back(totals.back());
        totals.back() += sizes_[high_lines + lines_in(low)];
      }
    }
    std::size_t total = 0;
    for (Mask high = 0; high >> (places - low_bits_) == 0; ++high)
      high_starts_.push_back(std::exchange(total, total + totals[lines_in(high)]));
    numbers_ = Buffer<Entry>(budget, total + 1);
  }

  static std::size_t lines_in(Mask mask) { return static_cast<std::size_t>(std::popcount(mask)); }

  [[nodiscard]] bool is_reached(Mask mask) const { return is_reached_[mask]; }
  Run operator[](Mask mask) const {
    const Mask high = mask >> low_bits_;
    const Mask low = mask ^ high << low_bits_;
    return {&numbers_[high_starts_[high] + low_starts_[lines_in(high) << low_bits_ | low]],
            sizes_[lines_in(mask)], is_reached_[mask]};
  }

  [[nodiscard]] std::span<Entry> numbers() const { return {numbers_.data(), numbers_.size()}; }
  [[nodiscard]] std::span<bool> flags() const { return {is_reached_.data(), is_reached_.size()}; }

 private:
  std::size_t low_bits_;
  std::vector<std::size_t> sizes_;        // by the number of lines
  std::vector<std::size_t> high_starts_;  // by a mask's upper half
  std::vector<std::size_t> low_starts_;   // by the lines in that, and the lower half
  Buffer<bool> is_reached_;
  Buffer<Entry> numbers_;
};

}  // namespace tilecount::motzkin
