#include "runtime/context.hpp"

#include <algorithm>

#include "runtime/fail.hpp"
#include "runtime/file.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

// The spilled work, the last save, and the next layer or save.
constexpr double copies_on_disk = 3;

Simd choose_simd(const std::string& name) {
  std::string names;
  for (const Simd simd : supported_simd()) {
    if (name.empty() || name == name_of(simd)) return simd;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(simd));
  }
  bad_input("this processor has no instruction set '{}'; it has {}", name, names);
}

// The cores of each rank on this machine.
std::vector<std::vector<unsigned>> cores_of_neighbours(const Allotment& own, Team& team) {
  std::vector<std::vector<unsigned>> all;
  for (const Packet& packet : team.gather(Packet().add(team.machine()).add_list(own.cores))) {
    PacketReader reader(packet);
    if (reader.word() != team.machine()) continue;
    const std::vector<std::uint64_t> cores = reader.list();
    all.emplace_back(cores.begin(), cores.end());
  }
  return all;
}

}  // namespace

Context::Means Context::agree_on_means() const {
  if (options_.threads > most_threads) {
    bad_input("{} threads are too many; the most is {}", options_.threads, most_threads);
  }
  const Allotment own = allotment();
  const std::vector<std::vector<unsigned>> neighbours = cores_of_neighbours(own, team_);
  const unsigned cores = std::min(share_of_cores(own, neighbours), most_threads);
  const std::uint64_t bytes = std::min(own.own_bytes, own.shared_bytes / neighbours.size());
  Means means{options_.threads != 0 ? options_.threads : cores, choose_simd(options_.simd),
              options_.memory != 0 ? options_.memory : bytes / 5 * 4,
              has_folder_ ? free_disk_space(options_.checkpoint) / team_.size() : 0};
  const auto simd = static_cast<std::uint64_t>(means.simd);
  for (const Packet& other : team_.gather({{means.threads, simd, means.memory, means.disk}})) {
    means = {std::min(means.threads, static_cast<unsigned>(other.words[0])),
             std::max(means.simd, static_cast<Simd>(other.words[1])),
             std::min(means.memory, other.words[2]), std::min(means.disk, other.words[3])};
  }
  return means;
}

Context::Context(const Options& options, Call call)
    : options_(options),
      team_(call == Call::long_running && options.team != nullptr ? *options.team : alone_),
      has_folder_(call == Call::long_running && !options.checkpoint.empty()),
      means_(agree_on_means()),
      pool_(means_.threads) {
  if (options.modulus && (*options.modulus == 0 || *options.modulus > std::uint64_t{1} << 63)) {
    bad_input("the modulus must be from 1 to 2^63, not {}", *options.modulus);
  }
  if (options.time_limit && !(*options.time_limit > 0)) {
    bad_input("the time limit must be more than 0 seconds");
  }
  if (options.checkpoint_interval && options.checkpoint.empty()) {
    bad_input("an interval between saves needs a checkpoint's folder to save in");
  }
  if (options.checkpoint_interval && !(*options.checkpoint_interval > 0)) {
    bad_input("the interval between saves must be more than 0 seconds");
  }
}

void Context::notify(std::string_view message) const {
  if (options_.on_notice) options_.on_notice(message);
}

void Context::parallel_for(std::size_t count, unsigned workers, const ThreadPool::Body& body) {
  pool_.run(count, workers, [&](std::size_t index, unsigned worker) {
    poll();
    body(index, worker);
  });
}

double Context::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

double Context::fraction() const {
  return stage_from_ + (stage_to_ - stage_from_) * std::min(1.0, +stage_done_);
}

bool Context::is_interrupted() const {
  return options_.interrupt != nullptr && options_.interrupt->load(std::memory_order_relaxed);
}

bool Context::is_out_of_time() const {
  return options_.time_limit && elapsed() > *options_.time_limit;
}

bool Context::must_stop() const {
  return has_held_exception_ || is_interrupted() || is_out_of_time();
}

void Context::throw_held_exception() const {
  if (has_held_exception_) std::rethrow_exception(held_exception_);
}

void Context::throw_if_stopped() const {
  throw_held_exception();
  if (is_interrupted()) throw Error(Error::Kind::interrupted, "interrupted");
  if (!is_out_of_time()) return;
  const std::string place = term_ ? fmt::format(", at N = {}", *term_)
                            : fraction() >= 0.005
                                ? fmt::format(", about {:.0f}% done", 100 * fraction())
                                : "";
  past_limit("stopped at the time limit of {}{}{}", format_seconds(options_.time_limit.value_or(0)),
             place, has_folder_ ? "" : "; a longer --time-limit helps");
}

void Context::report_progress() {
  constexpr double report_interval = 0.1;
  const double now = elapsed();
  if (now < last_report_ + report_interval || has_held_exception_) return;
  last_report_ = now;
  try {
    options_.on_progress({method_, fraction(), now, resumed_});
  } catch (...) {
    if (!holds_stops_) throw;
    held_exception_ = std::current_exception();
    has_held_exception_ = true;
  }
}

void Context::poll() {
  if (!holds_stops_) throw_if_stopped();
  if (options_.on_progress && std::this_thread::get_id() == caller_) report_progress();
}

void Context::begin_stage(std::string_view method, double from, double to) {
  method_ = method;
  stage_from_ = from;
  stage_to_ = to;
  stage_done_ = 0;
  if (from == 0) resumed_ = 0;
}

void Context::skip(double share) {
  stage_done_.fetch_add(share, std::memory_order_relaxed);
  resumed_.fetch_add(share * (stage_to_ - stage_from_), std::memory_order_relaxed);
}

void Context::advance(double share) {
  stage_done_.fetch_add(share, std::memory_order_relaxed);
  poll();
}

// Estimates are rough, so a job within twenty times its limit gets its chance. With a checkpoint
// the limit is only that of one run of many.
double Context::longest_estimate() const {
  constexpr double month = 30 * 86400.0;
  if (!options_.time_limit) return month;
  return std::max(20 * *options_.time_limit, has_folder_ ? month : 1.0);
}

bool Context::affords(const Plan& plan, double overestimate) const {
  return plan.bytes <= overestimate * static_cast<double>(memory()) &&
         plan.seconds <= longest_estimate();
}

bool Context::prefers(const Plan& plan, const Plan& rival) const {
  if (affords(plan) != affords(rival)) return affords(plan);
  return plan.seconds < rival.seconds;
}

void Context::require_affordable(const Plan& plan, std::string_view advice, double overestimate,
                                 bool can_spill) const {
  if (affords(plan, overestimate)) return;
  const std::string job = fmt::format(
      "the {} method{} would need, by estimate, {}{}", plan.method,
      plan.width > 0 ? fmt::format(", at width {},", plan.width) : "", format_bytes(plan.bytes),
      plan.seconds > 0 ? " and " + format_seconds(plan.seconds) : "");
  if (plan.bytes > overestimate * static_cast<double>(memory())) {
    const std::string disk = fmt::format("--checkpoint DIR on a disk with {} free, or ",
                                         format_bytes(copies_on_disk * plan.bytes * team_.size()));
    past_limit("{}, past the memory limit of {}; more --memory would help, or {}{}", job,
               format_bytes(static_cast<double>(memory())), can_spill ? disk : "", advice);
  }
  past_limit("{}, past the time limit of {}; a longer --time-limit would help, or {}", job,
             format_seconds(has_folder_ ? longest_estimate()
                                        : options_.time_limit.value_or(longest_estimate())),
             advice);
}

void Context::plan_to_spill(Plan& plan, double traffic) const {
  const auto limit = static_cast<double>(memory());
  if (plan.bytes <= limit || copies_on_disk * plan.bytes > static_cast<double>(means_.disk)) return;
  constexpr double bytes_per_second = 1e9;
  plan.why += fmt::format(", spilling {} to the checkpoint's folder", format_bytes(plan.bytes));
  plan.seconds += traffic / bytes_per_second;
  plan.bytes = limit;
}

void Context::reserve(std::uint64_t bytes) {
  if (reserved_.fetch_add(bytes) + bytes <= memory()) return;
  release(bytes);
  throw OutOfMemory(fmt::format(
      "the job outgrew the memory limit of {}; more --memory or a smaller board would help",
      format_bytes(static_cast<double>(memory()))));
}

}  // namespace tilecount
