#pragma once

#include <deque>
#include <list>
#include <optional>
#include <vector>

#include "checkpoint/checkpoint.hpp"
#include "methods/frontier/worker.hpp"
#include "methods/method.hpp"
#include "sweep/layer_builder.hpp"

namespace tilecount::frontier {

/// A sweep in progress: the reachable states after some cells, each with its count.
class Sweep {
 public:
  /// A trial is made by each rank alone, and in memory. Else the ranks share the states, and all
  /// must make the same calls.
  enum class Purpose { trial, count };

  /// The route must outlive the sweep.
  Sweep(const Route& route, Modulus modulus, Purpose purpose, Context& context);

  [[nodiscard]] bool is_done() const { return !next_stage_ || states_ == 0; }
  /// Takes the next stage, and reports this share of the job as progress. Returns the moves made.
  std::uint64_t step(double share);
  /// Once it is done: the count, or one for each number of copies of the tallied piece.
  [[nodiscard]] Counts finish();

  [[nodiscard]] const PlacedStage& next_stage() const { return *next_stage_; }
  [[nodiscard]] std::size_t cells_done() const {
    return next_stage_ ? next_stage_->begin : route_.cells();
  }
  /// The words of each count after the next step.
  [[nodiscard]] std::size_t next_limbs() const {
    return layer_.limbs_after(next_stage_->stage.growth_bits(), most_limbs_);
  }
  /// On all ranks together.
  [[nodiscard]] std::size_t states() const { return states_; }

  /// What the meaning of a saved sweep depends on.
  [[nodiscard]] Packet layout() const;
  /// This rank's states.
  Record save(Checkpoint& checkpoint);
  /// Before the first step. The states may come from any number of ranks.
  void load(const Record& record, const Checkpoint& checkpoint);

 private:
  /// A stage that may come again, with each thread's moves.
  struct Remembered {
    Stage stage;
    Mirrors mirrors;
    std::deque<MoveTable> tables;
    std::size_t last_begin = 0;  ///< Of the last stage that had it.

    [[nodiscard]] std::size_t bytes() const;
  };

  [[nodiscard]] std::size_t room_for_stages() const;
  Remembered& recall(const PlacedStage& placed);
  /// Calls `visit` with each run of whole entries.
  void for_each_run(const std::function<void(std::span<const Word>)>& visit);

  const Route& route_;
  Modulus modulus_;
  Context& context_;
  Team& team_;
  StageWriter writer_;
  std::optional<PlacedStage> next_stage_;
  std::size_t most_limbs_;
  LayerBuilder builder_;
  std::deque<Worker> workers_;
  std::list<Remembered> remembered_;  // the most recent last
  Layer layer_;
  std::size_t states_ = 1;
};

}  // namespace tilecount::frontier
