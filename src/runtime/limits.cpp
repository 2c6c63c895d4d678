#include "runtime/limits.hpp"

#include <algorithm>

#include "runtime/costs.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

// The spilled work, the last save, and the next layer or save.
constexpr double copies_on_disk = 3;

}  // namespace

// Estimates are rough, so a job within twenty times its limit gets its chance. With a checkpoint
// the limit is only that of one run of many.
double Limits::longest_estimate() const {
  constexpr double month = 30 * 86400.0;
  if (!time_limit_) return month;
  return std::max(20 * *time_limit_, has_folder() ? month : 1.0);
}

bool Limits::affords(const Plan& plan, double overestimate) const {
  return plan.bytes <= overestimate * static_cast<double>(means_.memory) &&
         plan.seconds <= longest_estimate();
}

bool Limits::prefers(const Plan& plan, const Plan& rival) const {
  if (affords(plan) != affords(rival)) return affords(plan);
  return plan.seconds < rival.seconds;
}

void Limits::require_affordable(const Plan& plan, std::string_view advice, double overestimate,
                                bool can_spill) const {
  if (affords(plan, overestimate)) return;
  const std::string job = fmt::format(
      "the {} method{} would need, by estimate, {}{}", plan.method,
      plan.width > 0 ? fmt::format(", at width {},", plan.width) : "", format_bytes(plan.bytes),
      plan.seconds > 0 ? " and " + format_seconds(plan.seconds) : "");
  if (plan.bytes > overestimate * static_cast<double>(means_.memory)) {
    const std::string disk = fmt::format("--checkpoint DIR on a disk with {} free, or ",
                                         format_bytes(copies_on_disk * plan.bytes * means_.ranks));
    past_limit("{}, past the memory limit of {}; more --memory would help, or {}{}", job,
               format_bytes(static_cast<double>(means_.memory)), can_spill ? disk : "", advice);
  }
  past_limit(
      "{}, past the time limit of {}; a longer --time-limit would help, or {}", job,
      format_seconds(has_folder() ? longest_estimate() : time_limit_.value_or(longest_estimate())),
      advice);
}

void Limits::plan_to_spill(Plan& plan, double traffic) const {
  const auto limit = static_cast<double>(means_.memory);
  if (plan.bytes <= limit ||
      copies_on_disk * plan.bytes > static_cast<double>(means_.disk.value_or(0)))
    return;
  plan.why += fmt::format(", spilling {} to the checkpoint's folder", format_bytes(plan.bytes));
  plan.seconds += cost::spilled_byte * traffic;
  plan.bytes = limit;
}

}  // namespace tilecount
