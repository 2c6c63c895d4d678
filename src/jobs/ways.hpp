#pragma once

#include <optional>
#include <vector>

#include "instance/task.hpp"
#include "model/rules/walls.hpp"
#include "model/weighing.hpp"
#include "runtime/context.hpp"
#include "tilecount/solve.hpp"

namespace tilecount {

/// The task without limits that cannot bind, or a note on why it plainly has no tiling.
std::optional<Task> open_task(const TilingProblem& problem, const Scope& scope,
                              Provenance& provenance, Context& context);

/// The scopes in which to seek ways, in turn, until one has any. The first may be without waste.
std::vector<Scope> scopes_to_try(const TilingProblem& problem, const Options& options);

/// As `sample`, but the caller may keep each tiling.
Provenance draw_tilings(const TilingProblem& problem, Draws draws,
                        const std::function<void(Tiling)>& on_sample, const Options& options);

/// Turns the numbers of a cover back into what the problem calls them.
class Legend {
 public:
  Legend(const TilingProblem& problem, const Scope& scope, std::shared_ptr<const Cover> cover);

  [[nodiscard]] const Cell& position(std::size_t cell) const { return positions_[cell]; }
  /// The first so many placements are the problem's own; any others only do its bookkeeping.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] PlacedTile placed(std::uint32_t index) const;
  /// Without the gaps.
  [[nodiscard]] Tiling tiling_of(Choices choices) const;

 private:
  std::shared_ptr<const Cover> cover_;
  Pieces pieces_;
  std::vector<Cell> positions_;
  Board board_;
  std::vector<const ExactCover::Option*> options_;
  std::optional<rules::WallReader> walls_;
  std::size_t size_;
};

}  // namespace tilecount
