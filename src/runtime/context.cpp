#include "runtime/context.hpp"

#include <algorithm>

#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

Simd choose_simd(const std::string& name) {
  std::string names;
  for (const Simd simd : supported_simd()) {
    if (name.empty() || name == name_of(simd)) return simd;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(simd));
  }
  bad_input("this processor has no instruction set '{}'; it has {}", name, names);
}

unsigned choose_threads(unsigned wanted) {
  if (wanted > Context::most_threads) {
    bad_input("{} threads are too many; the most is {}", wanted, Context::most_threads);
  }
  return wanted != 0 ? wanted : std::min(usable_cores(), Context::most_threads);
}

}  // namespace

Context::Context(const Options& options)
    : options_(options),
      simd_(choose_simd(options.simd)),
      memory_(options.memory != 0 ? options.memory : usable_memory() / 5 * 4),
      pool_(choose_threads(options.threads)) {
  if (options.modulus && (*options.modulus == 0 || *options.modulus > std::uint64_t{1} << 63)) {
    bad_input("the modulus must be from 1 to 2^63, not {}", *options.modulus);
  }
  if (options.time_limit && !(*options.time_limit > 0)) {
    bad_input("the time limit must be more than 0 seconds");
  }
}

void Context::parallel_for(std::size_t count, const ThreadPool::Body& body) {
  pool_.run(count, [&](std::size_t index, unsigned worker) {
    poll();
    body(index, worker);
  });
}

double Context::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Context::poll() {
  if (options_.interrupt != nullptr && options_.interrupt->load(std::memory_order_relaxed)) {
    throw Error(Error::Kind::interrupted, "interrupted");
  }
  if (!options_.time_limit && !options_.on_progress) return;
  const double now = elapsed();
  const double fraction = stage_from_ + (stage_to_ - stage_from_) * std::min(1.0, +stage_done_);
  if (options_.time_limit && now > *options_.time_limit) {
    past_limit("stopped at the time limit of {}{}; a longer --time-limit helps",
               format_seconds(*options_.time_limit),
               fraction > 0 ? fmt::format(", about {:.0f}% done", 100 * fraction) : "");
  }
  constexpr double report_interval = 0.1;
  if (options_.on_progress && std::this_thread::get_id() == caller_ &&
      now >= last_report_ + report_interval) {
    last_report_ = now;
    options_.on_progress({method_, fraction, now});
  }
}

void Context::begin_stage(std::string_view method, double from, double to) {
  method_ = method;
  stage_from_ = from;
  stage_to_ = to;
  stage_done_ = 0;
}

void Context::advance(double share) {
  stage_done_.fetch_add(share, std::memory_order_relaxed);
  poll();
}

// Estimates are rough, so a job within twenty times its limit gets its chance.
double Context::longest_estimate() const {
  constexpr double month = 30 * 86400.0;
  return options_.time_limit ? std::max(20 * *options_.time_limit, 1.0) : month;
}

bool Context::affords(const Plan& plan, double doubt) const {
  return plan.bytes <= doubt * static_cast<double>(memory_) && plan.seconds <= longest_estimate();
}

bool Context::prefers(const Plan& plan, const Plan& rival) const {
  if (affords(plan) != affords(rival)) return affords(plan);
  return plan.seconds < rival.seconds;
}

void Context::require_affordable(const Plan& plan, std::string_view advice, double doubt) const {
  if (affords(plan, doubt)) return;
  const std::string job =
      fmt::format("the {} method{} would need, by estimate, {} and {}", plan.method,
                  plan.width > 0 ? fmt::format(", at width {},", plan.width) : "",
                  format_bytes(plan.bytes), format_seconds(plan.seconds));
  if (plan.bytes > doubt * static_cast<double>(memory_)) {
    past_limit("{}, past the memory limit of {}; more --memory would help, or {}", job,
               format_bytes(static_cast<double>(memory_)), advice);
  }
  past_limit("{}, past the time limit of {}; a longer --time-limit would help, or {}", job,
             format_seconds(options_.time_limit.value_or(longest_estimate())), advice);
}

void Context::reserve(std::uint64_t bytes) {
  if (reserved_.fetch_add(bytes) + bytes <= memory_) return;
  release(bytes);
  past_limit("the job outgrew the memory limit of {}; more --memory or a smaller board would help",
             format_bytes(static_cast<double>(memory_)));
}

}  // namespace tilecount
