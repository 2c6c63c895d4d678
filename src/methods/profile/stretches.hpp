#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>

#include "instance/cover.hpp"
#include "instance/sweep_order.hpp"
#include "instance/task.hpp"
#include "methods/profile/schedule.hpp"

namespace tilecount::profile {

/// A long, narrow board in stretches, so that its placements are never all in memory.
class Stretches {
 public:
  struct Stretch {
    Cover cover;  ///< With the cells beyond it that its placements reach.
    SweepOrder order;
    std::size_t own_cells;
  };

  /// Absent unless the board is long and narrow, and has no seam across its length.
  static std::optional<Stretches> of(const Task& task);
  /// Each takes `step` slices.
  Stretches(Task task, std::size_t axis, std::uint64_t step);

  [[nodiscard]] std::uint64_t count() const { return (length_ - 1) / step_ + 1; }
  /// From the origin of one stretch to that of the next.
  [[nodiscard]] Cell advance() const { return along(step_); }
  [[nodiscard]] Stretch at(std::uint64_t index) const;
  /// A stretch with no holes, which no other exceeds in width.
  [[nodiscard]] Stretch widest() const;
  /// About what one takes, with its operations.
  [[nodiscard]] double bytes() const;

 private:
  [[nodiscard]] Cell along(std::uint64_t distance) const;
  [[nodiscard]] Extent extent_at(std::uint64_t index) const;
  [[nodiscard]] Stretch stretch_of(Board board) const;

  Task task_;
  std::size_t axis_;
  std::uint64_t length_;
  std::uint64_t step_;
  std::uint64_t reach_ = 0;
};

/// Turns one stretch after another into work for a table of 2^width entries.
class StretchScheduler {
 public:
  /// The stretches must outlive it.
  StretchScheduler(const Stretches& stretches, unsigned width, Geometry geometry,
                   const Context& context);

  /// The index must not fall from one call to the next.
  Work at(std::uint64_t index);

  /// The state from which the latest work was made. Making all before it again would take as long
  /// as the sweep of a narrow board did.
  [[nodiscard]] const Packet& bookmark() const { return bookmark_; }
  void return_to(const Packet& saved);

 private:
  Work next();

  struct Known {
    std::vector<Operation> program;
    Slice before;
    Slice after;
    std::shared_ptr<const Schedule> schedule;
  };

  const Stretches& stretches_;
  unsigned width_;
  Geometry geometry_;
  std::size_t most_kept_;  // of the recent works
  std::uint64_t index_ = 0;
  Work last_;
  Packet bookmark_;
  ProgramWriter writer_;
  Slice slice_;
  std::deque<Known> recent_;
};

}  // namespace tilecount::profile
