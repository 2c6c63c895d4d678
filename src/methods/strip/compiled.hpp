#pragma once

#include <optional>

#include "methods/strip/model.hpp"
#include "runtime/context.hpp"

namespace tilecount::strip {

/// A model's automaton and what it costs. A small one is compiled at once, a large one on demand.
class Compiled {
 public:
  Compiled(const Task& task, Lengths lengths, Context& context);

  [[nodiscard]] const Lengths& lengths() const { return model_->lengths; }
  /// Compiles it if need be.
  const Automaton& automaton(Resources& resources);

  /// With the time to compile it, but not to run it.
  [[nodiscard]] Plan plan() const { return plan_; }
  /// How fast the counts grow. For an automaton with no limits on copies that is well above 0.
  [[nodiscard]] double bits_per_step() const { return bits_per_step_; }
  [[nodiscard]] double seconds_to_step(double steps, bool exact, const Resources& resources) const;
  [[nodiscard]] double seconds_to_find_recurrence(bool exact, const Resources& resources) const;
  /// Roughly the order of its recurrence.
  [[nodiscard]] double order() const { return order_; }

 private:
  [[nodiscard]] std::optional<Automaton> compile(Allowance allowance, Resources& resources) const;

  std::shared_ptr<const Model> model_;
  std::optional<Automaton> automaton_;
  Plan plan_;
  double entries_ = 0;
  double order_ = 0;
  double bits_per_step_ = 0;
  double degrees_per_step_ = 0;
};

}  // namespace tilecount::strip
