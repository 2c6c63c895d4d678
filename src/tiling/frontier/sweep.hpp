#pragma once

#include <deque>
#include <list>
#include <optional>
#include <vector>

#include "tiling/frontier/worker.hpp"
#include "tiling/method.hpp"

namespace tilecount::frontier {

/// A sweep in progress: the reachable states after some cells, each with its count.
class Sweep {
 public:
  /// The route must outlive the sweep.
  Sweep(const Route& route, Modulus modulus, Context& context);

  [[nodiscard]] bool is_done() const { return !leg_ || layer_.states == 0; }
  /// Takes the next leg, and reports this share of the stage as progress.
  void step(double share = 0);
  /// Once it is done: the count, or one for each number of copies of the tallied piece.
  [[nodiscard]] Counts finish() const;

  [[nodiscard]] const Leg& next_leg() const { return *leg_; }
  [[nodiscard]] std::size_t cells_done() const { return leg_ ? leg_->begin : route_.cells(); }
  [[nodiscard]] const Layer& layer() const { return layer_; }
  [[nodiscard]] std::uint64_t moves_made() const;

 private:
  /// A stage that may come again, with each thread's moves.
  struct Remembered {
    Stage stage;
    Mirrors mirrors;
    std::deque<MoveTable> tables;

    [[nodiscard]] std::size_t bytes() const;
  };

  Remembered& recall(const Leg& leg);

  const Route& route_;
  Modulus modulus_;
  Context& context_;
  LegWriter legs_;
  std::optional<Leg> leg_;
  std::size_t most_limbs_;
  ChunkPool pool_;
  std::deque<Worker> workers_;
  std::list<Remembered> remembered_;  // the most recent last
  Layer layer_;
};

}  // namespace tilecount::frontier
