#pragma once

#include <optional>
#include <span>

#include "tiling/method.hpp"

namespace tilecount {

/// The prefix of all the records of counts in a checkpoint.
inline constexpr const char* count_records = "count/";

/// What a checkpoint knows of one task. Each method has records of its own under it.
class SavedTask {
 public:
  SavedTask(const Task& task, const Context& context);

  /// The method that has finished it or, failing that, begun. The estimates depend on the machine,
  /// so another run might otherwise choose another, and start from nothing.
  [[nodiscard]] const Method* method_among(std::span<const Method* const> methods) const;
  /// Empty unless that method had begun a sweep.
  [[nodiscard]] std::string order_of(const Method& method) const;
  /// For Offer::name.
  [[nodiscard]] std::string name_for(const Method& method) const;

 private:
  const Checkpoint* checkpoint_;
  std::string prefix_;
};

/// Throws unless all ranks give the same text.
void require_same_plan(std::string_view plan, Team& team);

/// Notes the order of the sweep that the offer in hand has begun.
void remember_order(const std::string& order, Context& context);

/// Runs an offer, unless the checkpoint has its counts. Reports all of the stage as progress.
Counts run_or_recall(const Offer& offer, Context& context);

}  // namespace tilecount
