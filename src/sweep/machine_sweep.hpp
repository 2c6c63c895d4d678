#pragma once

#include <deque>

#include "sweep/machine.hpp"
#include "sweep/sweep.hpp"
#include "sweep/word_map.hpp"

namespace tilecount {

/// Counts a machine's ways. Its position is the number of steps done.
class MachineSweep final : public Sweep {
 public:
  /// No count on the way may have more than `most_bits`. The machine must outlive the sweep.
  MachineSweep(Machine& machine, double most_bits, Context& context);

  /// The ways to come this far.
  [[nodiscard]] Integer total();

 private:
  // Aligned so that no two threads write to one line of the cache.
  struct alignas(128) Scratch {
    explicit Scratch(Budget& budget) : booking(budget) {}

    Booking booking;
    WordMap numbers;
    std::vector<Word> entries;
    Successors successors;
  };

  Step step_at(std::size_t position) override;
  void advance(const BucketWork& work) override;
  [[nodiscard]] Packet layout() const override { return machine_.layout(); }

  template <std::size_t Fixed, std::size_t Limbs>
  void add_up(Words<Fixed> key, Words<Limbs> count, const BucketWork& work);

  Machine& machine_;
  std::deque<Scratch> scratch_;
};

}  // namespace tilecount
