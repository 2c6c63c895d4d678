#pragma once

#include <functional>
#include <map>
#include <optional>

#include "checkpoint/resumable.hpp"
#include "sweep/layer_builder.hpp"

namespace tilecount {

/// A sweep in progress: the states that some steps can reach, each with its count. This class has
/// the threads, ranks, spilling and saving. A subclass says what a step does to a bucket of states.
class Sweep {
 public:
  /// A trial is made by each rank alone, and in memory. Else the ranks share the states, and all
  /// must make the same calls.
  enum class Purpose { trial, count };

  Sweep(const Sweep&) = delete;
  Sweep& operator=(const Sweep&) = delete;
  virtual ~Sweep() = default;

  /// Each step takes the position on by one or more, from 0 to the length.
  [[nodiscard]] std::size_t length() const { return length_; }
  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] std::size_t next_position() const { return next_step_.end; }
  [[nodiscard]] bool is_done() const { return position_ == length_ || states_ == 0; }

  /// On all ranks together.
  [[nodiscard]] std::size_t states() const { return states_; }
  [[nodiscard]] std::size_t entry_words() const { return layer_.entry_words(); }
  /// The words of each count after the next step.
  [[nodiscard]] std::size_t next_limbs() const;

  /// Takes the next step, and reports this share of the job as progress. Returns the moves made.
  std::uint64_t step(double share);

  /// Before the first step: goes on from where this sweep was saved, by any number of ranks.
  void resume(const Resumable& resumable);
  /// This rank's states. The sweep must not be done.
  Records save(const Resumable& resumable);

 protected:
  struct Step {
    std::size_t end = 0;
    /// A new count is less than 2^growth_bits times the largest old one.
    std::size_t growth_bits = 0;
    /// States that differ under this mask never merge in the step, and may lie in other buckets.
    std::vector<Word> kept = {};
    /// Whether it lists a state in parts, should its count outgrow a single limb.
    bool survives_overflow = false;
  };
  /// One bucket's way into the next layer.
  struct BucketWork {
    std::span<const Chunk> bucket;
    std::size_t limbs;      ///< Of the new counts.
    const Word* next_kept;  ///< A new state's hash is that of its key under this mask.
    unsigned worker;
    LayerWriter& writer;
    Written& written;
  };

  /// No count may have more than `most_limbs`. The subclass's constructor must call `go_to(0)`.
  Sweep(const std::vector<Word>& start, std::size_t length, std::size_t most_limbs, Purpose purpose,
        Context& context, const std::vector<Word>& first_count = {1});

  // New states are filed for the step after, so the calls go: step_at(0), begin_step,
  // step_at(1), advance for step 0, begin_step, step_at(2), advance for step 1, and so on.

  /// Positions only rise.
  virtual Step step_at(std::size_t position) = 0;
  /// The step that `step_at` last gave is about to be taken.
  virtual void begin_step() {}
  /// Adds up the moves of a bucket's states, and writes the new ones. Runs on all workers at once.
  virtual void advance(const BucketWork& work) = 0;
  /// All that the meaning of a saved state depends on.
  [[nodiscard]] virtual Packet layout() const = 0;

  void go_to(std::size_t position);
  /// Adds each state's count, on all ranks, to the sum whose index `index_of` its entry is, if any.
  /// The first `skipped` words of a count are no part of the number.
  std::map<Word, Integer> totals(const std::function<std::optional<Word>(const Word*)>& index_of,
                                 std::size_t skipped = 0);

  [[nodiscard]] const Layer& layer() const { return layer_; }
  [[nodiscard]] unsigned workers() const { return builder_.workers(); }
  [[nodiscard]] unsigned ranks() const { return team_.size(); }

 private:
  void advance_all(Layer& next, double share);
  void for_each_run(const OnWords& visit) const;
  void read_parts(const std::vector<PartFile>& parts, Layer& loaded);

  Context& context_;
  Team& team_;
  std::size_t length_;
  std::size_t most_limbs_;
  LayerBuilder builder_;
  Layer layer_;
  std::vector<Written> written_;
  std::size_t position_ = 0;
  Step next_step_;
  std::size_t states_ = 1;
};

}  // namespace tilecount
