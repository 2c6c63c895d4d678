#pragma once

#include <cstdint>

#include "instance/cover.hpp"

namespace tilecount {

/// A search that comes to each way once, and can be paused.
class Enumerator {
 public:
  enum class Outcome { found, exhausted, paused };

  Enumerator() = default;
  Enumerator(const Enumerator&) = delete;
  Enumerator& operator=(const Enumerator&) = delete;
  virtual ~Enumerator() = default;

  /// Goes on to the next way, but pauses once `work()` has reached `limit`.
  virtual Outcome run(std::uint64_t limit) = 0;
  [[nodiscard]] virtual Choices tiling() const = 0;
  /// Roughly nanoseconds.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 protected:
  std::uint64_t work_ = 0;
};

}  // namespace tilecount
