#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace tilecount {

class Team;

/// How far a long call has come.
struct Progress {
  std::string_view method;
  double fraction = 0;                      ///< From 0 to 1.
  double seconds = 0;                       ///< Since the call began.
  double resumed = 0;                       ///< The part of `fraction` that came from a checkpoint.
  std::optional<double> seconds_left = {};  ///< Absent until there is progress to go by.
};

/// How to count. Only `modulus` changes the answer.
struct Options {
  std::optional<std::uint64_t> modulus = {};  ///< From 1 to 2^63, prime or not; exact if absent.
  std::string method = {};                    ///< The cheapest if empty.
  bool check = false;                         ///< Count a second way, and throw if they differ.
  unsigned threads = 0;                       ///< The cores that the process may use if 0.
  std::uint64_t memory = 0;                   ///< Bytes; 80% of what the process may use if 0.
  std::optional<double> time_limit = {};      ///< Seconds.
  std::string simd = {};  ///< "avx512", "avx2", "neon" or "portable"; the best if empty.
  /// The call throws soon after this becomes true. It may be set from a signal handler.
  const std::atomic<bool>* interrupt = nullptr;
  /// Called on the calling thread, at most ten times a second. It may throw to end the call.
  std::function<void(const Progress&)> on_progress = {};

  // Only `count`, `count_by`, `sequence`, `sequence_by` and their plans read the rest.

  /// The order of a count's sweep, named as in `Plan::order`; the cheapest if empty.
  std::string order = {};
  /// A folder to save progress in, to resume from, and to spill to past the memory limit.
  std::filesystem::path checkpoint = {};
  /// Seconds between saves. If absent, they grow rarer as the call goes on.
  std::optional<double> checkpoint_interval = {};
  /// Called on the calling thread with news that cannot wait, such as a save that failed.
  std::function<void(std::string_view)> on_notice = {};
  Team* team = nullptr;  ///< For tilecount-mpi alone.
};

}  // namespace tilecount
