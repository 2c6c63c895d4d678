#pragma once

#include <deque>

#include "sweep/layer_builder.hpp"
#include "sweep/machine.hpp"
#include "sweep/word_map.hpp"

namespace tilecount {

/// Counts a machine's ways, step by step, on all threads. States share a bucket if they agree on
/// the bits that the next step keeps, so each bucket's successors merge in a table that fits the
/// cache.
class PathCounter {
 public:
  /// No count on the way may have more than `most_bits`. The machine must outlive the counter.
  PathCounter(Machine& machine, double most_bits, Context& context);

  [[nodiscard]] bool is_done() const { return step_ == machine_.steps() || layer_.states == 0; }
  [[nodiscard]] std::size_t steps_done() const { return step_; }
  [[nodiscard]] const Layer& layer() const { return layer_; }
  void step();
  /// The ways to come this far.
  [[nodiscard]] Integer total() const;

 private:
  // Aligned so that no two threads write to one line of the cache.
  struct alignas(128) Share {
    explicit Share(Context& context) : booking(context) {}

    Booking booking;
    WordMap numbers;
    std::vector<Word> entries;
    Successors successors;
    Word top_limbs = 0;
  };

  template <std::size_t Fixed, std::size_t Limbs>
  void advance(Words<Fixed> key, std::size_t bucket, Words<Limbs> count, const Word* next_mask,
               Share& share, LayerWriter& writer) const;

  Machine& machine_;
  Context& context_;
  std::size_t most_limbs_;
  std::size_t step_ = 0;
  LayerBuilder builder_;
  Layer layer_;
  std::deque<Share> shares_;
};

}  // namespace tilecount
