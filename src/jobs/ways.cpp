#include "jobs/ways.hpp"

#include <algorithm>

#include "model/obstacles.hpp"

namespace tilecount {

std::optional<Task> open_task(const TilingProblem& problem, Provenance& provenance,
                              Context& context) {
  const Task asked = task_of(problem, {});
  Task task = asked;
  std::optional<std::string> obstacle = find_obstacle(task.board, *task.pieces);
  if (!obstacle) {
    task.pieces =
        std::make_shared<const Pieces>(without_idle_limits(*task.pieces, task.board.area()));
    obstacle = find_cover_obstacle(task, context);
  }
  if (!obstacle) return task;
  provenance.method = "none";
  provenance.notes = notes_on_none(problem, *asked.pieces, *obstacle);
  return std::nullopt;
}

PlacedTile placed(const Task& task, const Cover& cover, std::uint32_t index) {
  const Placement& placement = cover.placements[index];
  PlacedTile tile{(*task.pieces)[placement.piece].name(), {}};
  tile.cells.reserve(placement.size);
  for (const std::uint32_t cell : cover.cells_of(placement))
    tile.cells.push_back(cover.cells[cell]);
  if (task.board.wrap() != Wrap::none)
    tile.unwrapped = unwrapped_cells(cover, placement, *task.pieces);
  return tile;
}

Tiling tiling_of(const Task& task, const Cover& cover, Choices choices) {
  std::ranges::sort(choices, {}, [&](std::uint32_t index) {
    return std::ranges::min(cover.cells_of(cover.placements[index]));
  });
  Tiling tiling;
  tiling.reserve(choices.size());
  for (const std::uint32_t index : choices) tiling.push_back(placed(task, cover, index));
  return tiling;
}

Choices dominoes_of(const Cover& cover, const std::vector<std::uint32_t>& partners) {
  Choices choices;
  for (std::uint32_t index = 0; index < cover.placements.size(); ++index) {
    const auto cells = cover.cells_of(cover.placements[index]);
    if (partners[cells[0]] == cells[1]) choices.push_back(index);
  }
  return choices;
}

}  // namespace tilecount
