#include "tiling/task.hpp"

#include <algorithm>

#include "model/crop.hpp"
#include "model/describe.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {

bool Task::is_flat_dominoes() const {
  return board.is_flat() && board.wrap() == Wrap::none && are_dominoes(*pieces);
}

std::shared_ptr<const Cover> Task::cover(const Context& context) const {
  if (cached_cover) return cached_cover;
  constexpr double most_entries = 2e8;
  constexpr double bytes_per_entry = 40;  // with the indexes that the methods build on it
  const double entries = cover_entries(board, *pieces);
  if (entries > most_entries) {
    past_limit(
        "the placements on the {} board would cover {:.2g} cells in all, past the limit of {:.2g}; "
        "a smaller board would help",
        describe(board.extent()), entries, most_entries);
  }
  require_room_to_plan(entries * bytes_per_entry, context);
  cached_cover = std::make_shared<const Cover>(cover_of(board, *pieces));
  return cached_cover;
}

void Task::require_room_to_plan(double bytes, const Context& context) const {
  if (bytes <= static_cast<double>(context.memory())) return;
  past_limit(
      "listing the {} board would need about {}, past the memory limit of {}; more --memory would "
      "help",
      describe(board.extent()), format_bytes(bytes),
      format_bytes(static_cast<double>(context.memory())));
}

std::optional<Task> Task::sample() const {
  constexpr std::uint64_t large_area = 20'000;
  if (board.area() <= large_area) return std::nullopt;
  const std::uint64_t side = board.is_flat() ? 100 : 20;
  const Extent& whole = board.extent();
  const Extent part{std::min(side, whole.rows), std::min(side, whole.columns),
                    std::min(side, whole.layers)};
  const Cell corner{static_cast<std::int64_t>((whole.rows - part.rows) / 2),
                    static_cast<std::int64_t>((whole.columns - part.columns) / 2),
                    static_cast<std::int64_t>((whole.layers - part.layers) / 2)};
  return on(crop(board, corner, part));
}

Task Task::on(Board other) const {
  Task task = *this;
  task.board = std::move(other);
  task.cached_cover = nullptr;
  return task;
}

}  // namespace tilecount
