#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "instance/task.hpp"
#include "lattice/strip.hpp"
#include "methods/frontier/route.hpp"
#include "methods/strip/explorer.hpp"

namespace tilecount::strip {

/// The lengths first, first + step, first + 2 step, ...
struct Lengths {
  std::uint64_t first = 0;
  std::uint64_t step = 1;
};

/// A short strip that stands for all those whose length differs from its own by whole steps. In its
/// middle, the stages of the frontier sweep repeat from slice to slice.
class Model {
 public:
  /// Whether the strip is narrow enough, and its limits on copies small enough, to try.
  static bool suits(const Task& task, const Strip& strip);
  /// The lengths that one automaton can serve, among them `length` unless it is too short.
  static Lengths lengths_like(const Task& task, const Strip& strip, std::uint64_t length);

  Model(const Task& task, const Strip& strip, Lengths lengths, Context& context);

  [[nodiscard]] const Lengths& lengths() const { return lengths_; }
  [[nodiscard]] const std::shared_ptr<const frontier::Route>& route() const { return route_; }
  /// The cells that one step adds to the sweep.
  [[nodiscard]] std::size_t cells_per_step() const { return cycle_end_ - cycle_begin_; }

  /// The m-th count is that of the m-th length. Absent past the allowance.
  [[nodiscard]] std::optional<Automaton> compile(Allowance allowance, Context& context) const;

 private:
  Lengths lengths_;
  bool is_plain_;
  std::shared_ptr<const frontier::Route> route_;
  std::size_t cycle_begin_ = 0;
  std::size_t cycle_end_ = 0;
};

}  // namespace tilecount::strip
