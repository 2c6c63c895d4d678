#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <thread>
#include <utility>

#include "runtime/machine.hpp"
#include "runtime/thread_pool.hpp"
#include "tilecount/count.hpp"

namespace tilecount {

/// What one call runs with: its threads, its limits, and the way to report progress.
class Context {
 public:
  static constexpr unsigned most_threads = 1024;

  /// Throws on options that make no sense. `options` must outlive the context.
  explicit Context(const Options& options);

  [[nodiscard]] unsigned threads() const { return pool_.size(); }
  [[nodiscard]] Simd simd() const { return simd_; }
  [[nodiscard]] std::uint64_t memory() const { return memory_; }

  /// See ThreadPool::run. Polls before each index.
  void parallel_for(std::size_t count, const ThreadPool::Body& body);

  /// Throws if the call was interrupted or is out of time, and reports progress when it is due.
  /// Any thread may call it. It reads the clock, so leave some microseconds between calls.
  void poll();

  /// The next piece of work takes progress from `from` to `to`, both between 0 and 1.
  void begin_stage(std::string_view method, double from, double to);
  void restart_stage() { stage_done_ = 0; }
  /// Notes that this share of the stage is done, and polls.
  void advance(double share);

  /// Whether a job is worth starting, if its memory may be `doubt` times less than planned.
  [[nodiscard]] bool affords(const Plan& plan, double doubt = 1) const;
  /// Whether `plan` is affordable where `rival` is not, or else quicker.
  [[nodiscard]] bool prefers(const Plan& plan, const Plan& rival) const;
  /// Throws unless `affords(plan)`, with the estimate and what would help.
  void require_affordable(const Plan& plan, std::string_view advice, double doubt = 1) const;

  /// Books memory against the budget, and throws past it.
  void reserve(std::uint64_t bytes);
  void release(std::uint64_t bytes) noexcept { reserved_ -= bytes; }

 private:
  [[nodiscard]] double elapsed() const;
  [[nodiscard]] double longest_estimate() const;

  const Options& options_;
  Simd simd_;
  std::uint64_t memory_;
  std::atomic<std::uint64_t> reserved_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::thread::id caller_ = std::this_thread::get_id();
  double last_report_ = 0;
  std::string method_;
  double stage_from_ = 0;
  double stage_to_ = 1;
  std::atomic<double> stage_done_ = 0;
  ThreadPool pool_;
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
