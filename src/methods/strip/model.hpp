#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "instance/task.hpp"
#include "methods/frontier/route.hpp"
#include "methods/strip/explorer.hpp"

namespace tilecount::strip {

/// The frontier sweep of a short strip. In its middle, the stages repeat from slice to slice.
class Model {
 public:
  /// The task's instance must have slices, and they a short strip.
  Model(const Task& task, Lengths lengths, Resources& resources);

  [[nodiscard]] const Lengths& lengths() const { return lengths_; }
  [[nodiscard]] const std::shared_ptr<const frontier::Route>& route() const { return route_; }
  /// The cells that one step adds to the sweep.
  [[nodiscard]] std::size_t cells_per_step() const { return cycle_end_ - cycle_begin_; }

  /// The m-th count is that of the m-th length. Absent past the allowance.
  [[nodiscard]] std::optional<Automaton> compile(Allowance allowance, Resources& resources) const;

 private:
  Lengths lengths_;
  bool is_plain_;
  std::shared_ptr<const frontier::Route> route_;
  std::size_t cycle_begin_ = 0;
  std::size_t cycle_end_ = 0;
};

}  // namespace tilecount::strip
