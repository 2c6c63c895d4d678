#pragma once

#include "runtime/means.hpp"
#include "tilecount/count.hpp"

namespace tilecount {

/// How many times too high the estimate of memory for a sweep over reachable states may be.
inline constexpr double sweep_overestimate = 8;

/// Holds plans against a call's limits of time, memory and disk.
class Limits {
 public:
  Limits(const Means& means, std::optional<double> time_limit)
      : means_(means), time_limit_(time_limit) {}

  [[nodiscard]] unsigned ranks() const { return means_.ranks; }
  /// Whether the call has a checkpoint's folder, or will have once it is more than a plan.
  [[nodiscard]] bool has_folder() const { return means_.disk.has_value(); }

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
  void count_as_free_disk(std::uint64_t bytes) { *means_.disk += bytes / means_.ranks; }

 private:
  [[nodiscard]] double longest_estimate() const;

  Means means_;
  std::optional<double> time_limit_;
};

}  // namespace tilecount
