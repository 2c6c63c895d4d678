#include "runtime/monitor.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {

void Monitor::notify(std::string_view message) const {
  if (options_.on_notice) options_.on_notice(message);
}

double Monitor::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

double Monitor::fraction() const {
  return stage_from_ + (stage_to_ - stage_from_) * std::min(1.0, +stage_done_);
}

std::optional<double> Monitor::seconds_left(double now) const {
  const double gained = fraction() - resumed_ - base_fraction_;
  if (gained < 0.01) return std::nullopt;
  return (now - base_seconds_) * (1 - fraction()) / gained;
}

bool Monitor::is_interrupted() const {
  return options_.interrupt != nullptr && options_.interrupt->load(std::memory_order_relaxed);
}

bool Monitor::is_out_of_time() const {
  return options_.time_limit && elapsed() > *options_.time_limit;
}

bool Monitor::must_stop() const {
  return has_held_exception_ || is_interrupted() || is_out_of_time();
}

void Monitor::throw_held_exception() const {
  if (has_held_exception_) std::rethrow_exception(held_exception_);
}

void Monitor::throw_if_stopped() const {
  throw_held_exception();
  if (is_interrupted()) throw Error(Error::Kind::interrupted, "interrupted");
  if (!is_out_of_time()) return;
  const std::string place = term_ ? fmt::format(", at N = {}", *term_)
                            : fraction() >= 0.005
                                ? fmt::format(", about {:.0f}% done", 100 * fraction())
                                : "";
  past_limit("stopped at the time limit of {}{}{}", format_seconds(options_.time_limit.value_or(0)),
             place, is_saved_ ? "" : "; a longer --time-limit helps");
}

void Monitor::report_progress() {
  constexpr double report_interval = 0.1;
  const double now = elapsed();
  if (now < last_report_ + report_interval || has_held_exception_) return;
  last_report_ = now;
  try {
    options_.on_progress({method_, fraction(), now, resumed_, seconds_left(now)});
  } catch (...) {
    if (!holds_stops_) throw;
    held_exception_ = std::current_exception();
    has_held_exception_ = true;
  }
}

// Work that reports no progress is taken to be a fifth done.
void Monitor::throw_if_turn_is_over(const TurnLimits& turn) const {
  const double now = elapsed();
  const double spent = now - turn.begin;
  if (spent < turn.least_seconds) return;
  const double done = std::min(1.0, +stage_done_);
  const double left =
      done > 0 ? (now - std::max(turn.begin, base_seconds_)) * (1 - done) / done : 4 * spent;
  if (!turn.is_over || turn.is_over(spent, left)) throw TurnIsOver(spent, left);
}

void Monitor::poll() {
  if (!holds_stops_) throw_if_stopped();
  if (turn_ && std::isfinite(turn_->least_seconds)) throw_if_turn_is_over(*turn_);
  if (options_.on_progress && std::this_thread::get_id() == caller_) report_progress();
}

void Monitor::begin_stage(std::string_view method, double from, double to) {
  method_ = method;
  stage_from_ = from;
  stage_to_ = to;
  stage_done_ = 0;
  if (from > 0) return;
  resumed_ = base_fraction_ = 0;
  base_seconds_ = elapsed();
}

void Monitor::restart_stage(std::string_view method) {
  if (!method.empty()) method_ = method;
  stage_done_ = resumed_ = 0;
  base_seconds_ = elapsed();
  base_fraction_ = stage_from_;
}

void Monitor::skip(double share) {
  stage_done_.fetch_add(share, std::memory_order_relaxed);
  resumed_.fetch_add(share * (stage_to_ - stage_from_), std::memory_order_relaxed);
}

void Monitor::advance(double share) {
  stage_done_.fetch_add(share, std::memory_order_relaxed);
  poll();
}

}  // namespace tilecount
