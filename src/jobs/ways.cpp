#include "jobs/ways.hpp"

#include <algorithm>

#include "lattice/cell_index.hpp"
#include "model/obstacles.hpp"
#include "model/placements.hpp"
#include "model/problem.hpp"
#include "model/secondary_items.hpp"

namespace tilecount {

std::vector<Scope> scopes_to_try(const TilingProblem& problem, const Options& options) {
  if ((!problem.most && !problem.fewest) || !options.method.empty() || !Weighing(problem).has_waste)
    return {Scope()};
  return {{.is_without_waste = true}, {}};
}

std::optional<Task> open_task(const TilingProblem& problem, const Scope& scope,
                              Provenance& provenance, Context& context) {
  const Weighing weighing(problem, scope);
  Task task = task_of(problem, weighing, {});
  std::optional<std::string> obstacle = task.instance->obstacle();
  if (weighing.base() == 0 && task.instance->area > 0) obstacle = "each of its tiles weighs 0";
  if (!obstacle) {
    task = task.on(task.instance->without_idle_limits());
    obstacle = find_cover_obstacle(task, context);
  }
  if (!obstacle) obstacle = task.instance->proof_by_colouring();
  if (!obstacle) return task;
  provenance.method = "none";
  provenance.notes = notes_on_none(problem, *obstacle);
  return std::nullopt;
}

Legend::Legend(const TilingProblem& problem, const Scope& scope, std::shared_ptr<const Cover> cover)
    : cover_(std::move(cover)),
      pieces_(pieces_of(problem, scope)),
      positions_(CellIndex(problem.board).cells()),
      board_(problem.board) {
  if (are_walls(pieces_)) walls_.emplace(problem);
  if (board_.exact_cover() != nullptr) options_ = usable_options(*board_.exact_cover());
  const auto is_own = [&](const Placement& placement) { return placement.piece < pieces_.size(); };
  size_ = board_.exact_cover() != nullptr
              ? options_.size()
              : static_cast<std::size_t>(std::ranges::count_if(cover_->placements, is_own));
}

PlacedTile Legend::placed(std::uint32_t index) const {
  if (board_.exact_cover() != nullptr) {
    PlacedTile option{options_[index]->name, {}};
    for (const ExactCover::Use& use : options_[index]->uses) {
      if (use.item < positions_.size()) option.cells.push_back(position(use.item));
    }
    return option;
  }
  const Placement& placement = cover_->placements[index];
  PlacedTile tile{pieces_[placement.piece].name(), {}};
  tile.cells.reserve(placement.size);
  for (const std::uint32_t cell : cover_->cells_of(placement)) {
    if (cell < positions_.size()) tile.cells.push_back(position(cell));
  }
  if (board_.wrap() != Wrap::none)
    tile.unwrapped = unwrapped_cells(*cover_, placement, positions_, pieces_);
  return tile;
}

Tiling Legend::tiling_of(Choices choices) const {
  if (walls_) return walls_->tiling_of(*cover_, choices);
  std::erase_if(choices, [&](std::uint32_t index) {
    return index >= size() ||
           (board_.exact_cover() == nullptr && pieces_[cover_->placements[index].piece].is_gap);
  });
  std::ranges::sort(choices, {}, [&](std::uint32_t index) {
    if (board_.exact_cover() != nullptr) return std::pair(index, index);
    return std::pair(std::ranges::min(cover_->cells_of(cover_->placements[index])), index);
  });
  Tiling tiling;
  tiling.reserve(choices.size());
  for (const std::uint32_t index : choices) tiling.push_back(placed(index));
  return tiling;
}

}  // namespace tilecount
