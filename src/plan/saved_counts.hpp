#pragma once

#include <optional>
#include <span>

#include "methods/method.hpp"

namespace tilecount {

/// The prefix of all the records of counts in a checkpoint.
inline constexpr const char* count_records = "count/";

/// What a checkpoint knows of one task.
class SavedTask {
 public:
  SavedTask(const Task& task, const Context& context);

  /// For Offer::task_name.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// An offer that only repeats the counts, if one of these methods has them, and in this order
  /// unless that is empty.
  [[nodiscard]] std::optional<Offer> finished_by(std::span<const Method* const> methods,
                                                 const std::string& order) const;
  /// The estimates depend on the machine, so a later run might choose another method or order than
  /// the one that has begun, and start from nothing.
  [[nodiscard]] const Method* begun_by(std::span<const Method* const> methods) const;
  /// Empty unless that method has begun a sweep.
  [[nodiscard]] std::string order_of(const Method& method) const;

 private:
  const Checkpoint* checkpoint_;
  std::string name_;
};

/// Throws unless all ranks give the same text.
void require_same_plan(std::string_view plan, Team& team);

/// Runs an offer, and puts its counts in the checkpoint in place of all work on the same task.
Counts run_and_keep(const Offer& offer, Context& context);

}  // namespace tilecount
