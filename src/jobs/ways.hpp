#pragma once

#include <optional>
#include <vector>

#include "instance/task.hpp"
#include "model/pieces.hpp"
#include "tilecount/solve.hpp"

namespace tilecount {

/// The task without limits that cannot bind, or a note on why it plainly has no tiling.
std::optional<Task> open_task(const TilingProblem& problem, Provenance& provenance,
                              Context& context);

/// Turns the numbers of a cover back into what the problem calls them.
class Legend {
 public:
  Legend(const TilingProblem& problem, std::shared_ptr<const Cover> cover);

  [[nodiscard]] const Cell& position(std::size_t cell) const { return positions_[cell]; }
  /// The first so many placements are the problem's own; any others only do its bookkeeping.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] PlacedTile placed(std::uint32_t index) const;
  [[nodiscard]] Tiling tiling_of(Choices choices) const;

 private:
  std::shared_ptr<const Cover> cover_;
  Pieces pieces_;
  std::vector<Cell> positions_;
  Board board_;
  std::vector<const ExactCover::Option*> options_;
};

}  // namespace tilecount
