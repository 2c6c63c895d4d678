#pragma once

#include <cstdint>
#include <deque>
#include <memory>

#include "instance/structure.hpp"
#include "methods/profile/schedule.hpp"

namespace tilecount::profile {

/// About what one stretch takes, with its operations.
inline double stretch_bytes(const Stretches& stretches) { return 6 * stretches.cover_bytes(); }

/// Turns one stretch after another into work for a table of 2^width entries.
class StretchScheduler {
 public:
  /// The stretches must outlive it.
  StretchScheduler(const Stretches& stretches, unsigned width, Geometry geometry,
                   const Budget& budget);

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
    Subcube before;
    Subcube after;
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
  Subcube subcube_;
  std::deque<Known> recent_;
};

}  // namespace tilecount::profile
