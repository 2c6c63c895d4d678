#pragma once

#include <deque>
#include <list>

#include "methods/frontier/worker.hpp"
#include "methods/method.hpp"
#include "sweep/sweep.hpp"

namespace tilecount::frontier {

/// The sweep of a route's stages. Its position is the number of cells done.
class StageSweep final : public Sweep {
 public:
  /// The route must outlive the sweep. A forecast of its most states tunes the stages.
  StageSweep(const Route& route, Modulus modulus, Purpose purpose, Context& context,
             double peak_states = 0);

  /// Once it is done. An exact sum must have no negative weight.
  [[nodiscard]] Counts finish();

 private:
  /// A stage that may come again, with each thread's moves.
  struct Remembered {
    Stage stage;
    Mirrors mirrors;
    std::deque<MoveTable> tables;
    std::size_t last_begin = 0;  ///< Of the last stage that had it.

    [[nodiscard]] std::size_t bytes() const;
  };

  Step step_at(std::size_t position) override;
  void begin_step() override;
  void advance(const BucketWork& work) override;
  [[nodiscard]] Packet layout() const override;

  [[nodiscard]] std::size_t room_for_stages() const;
  void recall(const PlacedStage& placed);

  const Route& route_;
  Modulus modulus_;
  Resources& resources_;
  StageWriter writer_;
  PlacedStage next_stage_;
  std::size_t cells_left_ = 0;  // after the stage in hand
  std::deque<Worker> workers_;
  std::list<Remembered> remembered_;  // the stage in hand last
};

}  // namespace tilecount::frontier
