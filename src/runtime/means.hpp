#pragma once

#include "runtime/machine.hpp"
#include "runtime/team.hpp"
#include "tilecount/options.hpp"

namespace tilecount {

inline constexpr unsigned most_threads = 1024;

/// What each rank of a call may use. Ranks agree on it, so that they make the same plans.
struct Means {
  unsigned threads = 1;
  Simd simd = {};
  std::uint64_t memory = 0;
  unsigned ranks = 1;
  /// The free bytes in the checkpoint's folder, if the call has one.
  std::optional<std::uint64_t> disk = {};
};

/// All ranks call it. `team` may be null.
Means agree_on_means(const Options& options, Team* team, bool has_folder);

}  // namespace tilecount
