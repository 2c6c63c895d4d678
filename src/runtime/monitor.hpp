#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <string>
#include <thread>
#include <utility>

#include "tilecount/options.hpp"

namespace tilecount {

/// Thrown by `poll` when a turn has run out. It is no error, and never reaches the caller.
struct TurnIsOver : std::exception {
  TurnIsOver(double spent, double left) : seconds_spent(spent), seconds_left(left) {}

  double seconds_spent;
  double seconds_left;  ///< For the stage, at its pace so far.
};

/// A call's link to its caller: progress and notices go out, and interruptions come in.
class Monitor {
 public:
  /// `options` must outlive it. A call that `is_saved` can go on after its time limit.
  Monitor(const Options& options, bool is_saved) : options_(options), is_saved_(is_saved) {}

  void notify(std::string_view message) const;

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
  /// The stage starts again, in another way.
  void restart_stage(std::string_view method = {});
  /// For work that has learnt its true size: this share of the stage is done.
  void revise(double share) { stage_done_ = share; }
  /// Notes that this share of the stage is done, and polls.
  void advance(double share);
  /// The same for a share that an earlier run did.
  void skip(double share);

 private:
  friend class TimedTurn;
  struct TurnLimits {
    double begin;
    double least_seconds;
    std::function<bool(double, double)> is_over;
  };

  void throw_if_turn_is_over(const TurnLimits& turn) const;
  [[nodiscard]] double elapsed() const;
  [[nodiscard]] double fraction() const;
  [[nodiscard]] std::optional<double> seconds_left(double now) const;
  [[nodiscard]] bool is_interrupted() const;
  [[nodiscard]] bool is_out_of_time() const;
  void report_progress();

  const Options& options_;
  bool is_saved_;
  bool holds_stops_ = false;
  std::exception_ptr held_exception_;
  std::atomic<bool> has_held_exception_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::thread::id caller_ = std::this_thread::get_id();
  double last_report_ = 0;
  // The time left is reckoned from the progress since then.
  double base_seconds_ = 0;
  double base_fraction_ = 0;
  std::optional<TurnLimits> turn_;
  std::optional<std::uint64_t> term_;
  std::string method_;
  double stage_from_ = 0;
  double stage_to_ = 1;
  std::atomic<double> stage_done_ = 0;
  std::atomic<double> resumed_ = 0;
};

/// While it lives, `poll` throws TurnIsOver once `least_seconds` have passed, and `is_over`, if
/// given, agrees in view of the seconds spent and left. Ranks have clocks of their own, and must
/// take no turns.
class TimedTurn {
 public:
  TimedTurn(Monitor& monitor, double least_seconds,
            std::function<bool(double spent, double left)> is_over = {})
      : monitor_(monitor),
        outer_(std::exchange(monitor.turn_, Monitor::TurnLimits{monitor.elapsed(), least_seconds,
                                                                std::move(is_over)})) {}
  ~TimedTurn() { monitor_.turn_ = outer_; }
  TimedTurn(const TimedTurn&) = delete;
  TimedTurn& operator=(const TimedTurn&) = delete;

 private:
  Monitor& monitor_;
  std::optional<Monitor::TurnLimits> outer_;
};

/// Holds stops, or lets them through, for as long as it lives.
class StopHold {
 public:
  StopHold(Monitor& monitor, bool holds) : monitor_(monitor), held_(monitor.hold_stops(holds)) {}
  ~StopHold() { monitor_.hold_stops(held_); }
  StopHold(const StopHold&) = delete;
  StopHold& operator=(const StopHold&) = delete;

 private:
  Monitor& monitor_;
  bool held_;
};

}  // namespace tilecount
