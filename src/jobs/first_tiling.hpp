#pragma once

#include <functional>

#include "instance/task.hpp"
#include "runtime/resources.hpp"

namespace tilecount {

/// Other ways to look for one tiling, where backtracking has stalled. None can show that there is
/// no tiling.
class FirstTiling {
 public:
  /// The task's cover and the resources must outlive it.
  FirstTiling(const Task& task, Resources& resources);

  /// Gives each way about so long. The result does not depend on the threads or the clock.
  std::optional<Choices> run(double seconds);

 private:
  Resources& resources_;
  Booking booking_;
  std::size_t booked_ = 0;
  std::vector<std::function<std::optional<Choices>(double seconds)>> ways_;
};

}  // namespace tilecount
