#include "instance/task.hpp"

#include <algorithm>
#include <cmath>

#include "lattice/crop.hpp"
#include "lattice/describe.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {

bool Task::is_flat_dominoes() const {
  return board.is_flat() && board.wrap() == Wrap::none && !by && !fixed_by && are_dominoes(*pieces);
}

std::vector<Symmetry> Task::symmetries() const {
  return fixed_by ? std::vector<Symmetry>() : symmetries_of(board, *pieces, by);
}

std::vector<Symmetry> Task::symmetries_keeping(const Quotas& quotas) const {
  std::vector<Symmetry> keeping = symmetries();
  std::erase_if(keeping, [&](const Symmetry& symmetry) {
    return std::ranges::any_of(quotas.all, [&](const Quota& quota) {
      return symmetry.pieces[quota.piece] != quota.piece;
    });
  });
  return keeping;
}

std::shared_ptr<const Cover> Task::cover(Context& context) const {
  if (cached_cover) return cached_cover;
  constexpr double most_entries = 2e8;
  const double entries = cover_entries();
  if (entries > most_entries) {
    past_limit(
        "the placements on the {} board would cover {:.2g} cells in all, past the limit of {:.2g}; "
        "a smaller board would help",
        describe(board.extent()), entries, most_entries);
  }
  // As much again is allowed for the order and the indexes that a plan keeps beside a cover.
  const double bytes = 2 * cover_bytes(board, *pieces);
  require_room_to_plan(bytes, context);
  struct Booked {
    Booking booking;
    Cover cover;
    explicit Booked(Context& budget) : booking(budget) {}
  };
  const auto booked = std::make_shared<Booked>(context);
  booked->cover = cover_of(board, *pieces);
  if (fixed_by) booked->cover = quotient_of(booked->cover, *fixed_by, board, *pieces);
  booked->booking.set(2 * booked->cover.bytes());
  cached_cover = {booked, &booked->cover};
  return cached_cover;
}

void Task::require_room_to_plan(double bytes, const Context& context) const {
  if (bytes <= static_cast<double>(context.unreserved())) return;
  bytes += static_cast<double>(context.memory() - context.unreserved());
  past_limit(
      "listing the {} board would need about {}, past the memory limit of {}; more --memory would "
      "help",
      describe(board.extent()), format_bytes(bytes),
      format_bytes(static_cast<double>(context.memory())));
}

std::optional<Task> Task::sample() const {
  const double area = board.area().get_d();
  const double entries = cover_entries();
  constexpr double many_entries = 3e5;
  if (entries <= many_entries || area <= 1000) return std::nullopt;
  const double wanted = std::clamp(area * many_entries / entries / 2, 500.0, 10'000.0);
  const auto side = static_cast<std::uint64_t>(std::pow(wanted, board.is_flat() ? 0.5 : 1 / 3.0));
  const Extent& whole = board.extent();
  const Extent part{std::min(side, whole.rows), std::min(side, whole.columns),
                    std::min(side, whole.layers)};
  const Cell corner{static_cast<std::int64_t>((whole.rows - part.rows) / 2),
                    static_cast<std::int64_t>((whole.columns - part.columns) / 2),
                    static_cast<std::int64_t>((whole.layers - part.layers) / 2)};
  Task task = on(crop(board, corner, part));
  task.fixed_by.reset();
  return task;
}

Task Task::on(Board other) const {
  Task task = *this;
  task.board = std::move(other);
  task.cached_cover = nullptr;
  return task;
}

Task task_of(const TilingProblem& problem, Modulus modulus) {
  return {.board = problem.board,
          .pieces = std::make_shared<const Pieces>(pieces_of(problem)),
          .modulus = modulus,
          .up_to_symmetry = problem.up_to_symmetry};
}

}  // namespace tilecount
