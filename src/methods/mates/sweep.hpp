#pragma once

#include <deque>

#include "instance/counts.hpp"
#include "methods/mates/machine.hpp"
#include "sweep/sweep.hpp"
#include "sweep/word_map.hpp"

namespace tilecount::mates {

/// What a sweep adds to the machine's keys: the size of the degree so far, and the sign.
struct SweepKeys {
  SweepKeys(const LineMachine& machine, std::int64_t edge_degree);

  Field degree;
  Field sign;
  std::vector<Word> start;
};

/// Sums the weights of a machine's ways. Its position is the number of steps done.
class LineSweep final : public Sweep {
 public:
  /// The machine must outlive the sweep.
  LineSweep(const LineMachine& machine, const SweepKeys& keys, Modulus modulus, bool keeps_best,
            std::int64_t edge_degree, Context& context);

  /// Once it is done.
  [[nodiscard]] Counts finish();

 private:
  struct Factor {
    std::vector<Word> limbs;  ///< Of its size, or its residue; none for 1.
    Word sign = 0;
    Word degree = 0;
  };
  // Aligned so that no two threads write to one line of the cache.
  struct alignas(128) Scratch {
    explicit Scratch(Budget& budget) : booking(budget) {}

    Booking booking;
    WordMap places;
    std::vector<Word> entries;
    std::vector<Word> masked;
    Successors successors;
  };

  Step step_at(std::size_t position) override;
  void begin_step() override { factors_.swap(next_factors_); }
  void advance(const BucketWork& work) override;
  [[nodiscard]] Packet layout() const override;

  template <std::size_t Fixed>
  std::span<const Word> merged(Words<Fixed> key, const BucketWork& work);
  template <std::size_t Fixed>
  void move_on(Words<Fixed> key, const BucketWork& work);
  void multiply(const Word* count, const Factor& factor, std::span<Word> product) const;

  const LineMachine& machine_;
  SweepKeys keys_;
  Modulus modulus_;
  bool keeps_best_;
  std::int64_t edge_degree_;
  std::vector<Word> identity_;   // the bits that tell states apart
  std::vector<Factor> factors_;  // by label, from the step's first
  std::vector<Factor> next_factors_;
  std::deque<Scratch> scratch_;
};

}  // namespace tilecount::mates
