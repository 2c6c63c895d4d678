#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <string>
#include <thread>
#include <utility>

#include "runtime/machine.hpp"
#include "runtime/team.hpp"
#include "runtime/thread_pool.hpp"
#include "tilecount/count.hpp"

namespace tilecount {

class Checkpoint;

/// How many times too high the memory foreseen for a sweep over reachable states may be.
inline constexpr double sweep_overestimate = 8;

/// What one call runs with: its threads, its limits, and the way to report progress.
class Context {
 public:
  static constexpr unsigned most_threads = 1024;

  /// Only a long call takes the checkpoint and the team from its options.
  enum class Call { plain, long_running };

  /// Throws on options that make no sense. `options` must outlive the context.
  explicit Context(const Options& options, Call call = Call::plain);

  [[nodiscard]] const Options& options() const { return options_; }
  /// Ranks agree on these, so that they make the same plans.
  [[nodiscard]] unsigned threads() const { return pool_.size(); }
  [[nodiscard]] Simd simd() const { return means_.simd; }
  [[nodiscard]] std::uint64_t memory() const { return means_.memory; }

  [[nodiscard]] Team& team() const { return team_; }
  /// For work that each rank does by itself.
  Team& alone() { return alone_; }

  /// Null unless one is open; see checkpoint/resumable.hpp.
  [[nodiscard]] Checkpoint* checkpoint() const { return checkpoint_; }
  void set_checkpoint(Checkpoint* checkpoint) { checkpoint_ = checkpoint; }
  /// Whether the call has a checkpoint's folder, or will have once it is more than a plan.
  [[nodiscard]] bool has_folder() const { return has_folder_; }

  void notify(std::string_view message) const;

  /// See ThreadPool::run. Polls before each index.
  void parallel_for(std::size_t count, unsigned workers, const ThreadPool::Body& body);
  void parallel_for(std::size_t count, const ThreadPool::Body& body) {
    parallel_for(count, threads(), body);
  }

  /// Throws if the call was interrupted or is out of time, and reports progress when it is due.
  /// Any thread may call it. It reads the clock, so leave some microseconds between calls.
  void poll();
  /// While stops are held, `poll` throws nothing, so that work can go on to a point where it can
  /// be saved. Returns whether they were held before.
  bool hold_stops(bool holds) { return std::exchange(holds_stops_, holds); }
  [[nodiscard]] bool must_stop() const;
  void throw_if_stopped() const;
  /// Throws what `on_progress` threw while stops were held.
  void throw_held_exception() const;

  /// The next piece of work takes progress from `from` to `to`, both between 0 and 1.
  void begin_stage(std::string_view method, double from, double to);
  /// The term of a sequence that is in hand, which says more than a share of it would.
  void begin_term(std::uint64_t n) { term_ = n; }
  void restart_stage() { stage_done_ = 0; }
  /// Notes that this share of the stage is done, and polls.
  void advance(double share);
  /// The same for a share that an earlier run did.
  void skip(double share);

  /// Whether a job is worth starting, if its memory may be `overestimate` times less than planned.
  [[nodiscard]] bool affords(const Plan& plan, double overestimate = 1) const;
  /// Whether `plan` is affordable where `rival` is not, or else quicker.
  [[nodiscard]] bool prefers(const Plan& plan, const Plan& rival) const;
  /// Throws unless `affords(plan)`, with the estimate and what would help.
  void require_affordable(const Plan& plan, std::string_view advice, double overestimate = 1,
                          bool can_spill = false) const;

  /// Rewrites a plan that is past the memory limit to keep the rest in the checkpoint's folder, if
  /// there is room. It would then read and write `traffic` bytes.
  void plan_to_spill(Plan& plan, double traffic) const;
  /// For what an earlier run of the same job has taken.
  void count_as_free_disk(std::uint64_t bytes) { means_.disk += bytes / team_.size(); }

  [[nodiscard]] std::uint64_t unreserved() const {
    return memory() - std::min(memory(), reserved_.load());
  }
  /// Books memory against the budget, and throws past it.
  void reserve(std::uint64_t bytes);
  void release(std::uint64_t bytes) noexcept { reserved_ -= bytes; }

 private:
  struct Means {
    unsigned threads;
    Simd simd;
    std::uint64_t memory;
    std::uint64_t disk;
  };

  [[nodiscard]] Means agree_on_means() const;
  [[nodiscard]] double elapsed() const;
  [[nodiscard]] double fraction() const;
  [[nodiscard]] bool is_interrupted() const;
  [[nodiscard]] bool is_out_of_time() const;
  void report_progress();
  [[nodiscard]] double longest_estimate() const;

  const Options& options_;
  Team alone_;
  Team& team_;
  bool has_folder_;
  Means means_;
  Checkpoint* checkpoint_ = nullptr;
  bool holds_stops_ = false;
  std::exception_ptr held_exception_;
  std::atomic<bool> has_held_exception_ = false;
  std::atomic<double> resumed_ = 0;
  std::atomic<std::uint64_t> reserved_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::thread::id caller_ = std::this_thread::get_id();
  double last_report_ = 0;
  std::optional<std::uint64_t> term_;
  std::string method_;
  double stage_from_ = 0;
  double stage_to_ = 1;
  std::atomic<double> stage_done_ = 0;
  ThreadPool pool_;
};

/// Holds stops, or lets them through, for as long as it lives.
class StopHold {
 public:
  StopHold(Context& context, bool holds) : context_(context), held_(context.hold_stops(holds)) {}
  ~StopHold() { context_.hold_stops(held_); }
  StopHold(const StopHold&) = delete;
  StopHold& operator=(const StopHold&) = delete;

 private:
  Context& context_;
  bool held_;
};

/// Books memory that ordinary containers hold, for as long as it lives.
class Booking {
 public:
  explicit Booking(Context& context) : context_(context) {}
  ~Booking() { context_.release(bytes_); }
  Booking(const Booking&) = delete;
  Booking& operator=(const Booking&) = delete;

  /// Throws past the budget.
  void set(std::uint64_t bytes) {
    context_.release(std::exchange(bytes_, 0));
    context_.reserve(bytes);
    bytes_ = bytes;
  }
  void raise_to(std::uint64_t bytes) {
    if (bytes > bytes_) set(bytes);
  }

 private:
  Context& context_;
  std::uint64_t bytes_ = 0;
};

}  // namespace tilecount
