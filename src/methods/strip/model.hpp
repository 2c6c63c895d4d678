#pragma once

#include <memory>

#include "instance/task.hpp"
#include "methods/strip/explorer.hpp"
#include "runtime/context.hpp"

namespace tilecount::strip {

/// The sweep of a short strip. In its middle, the stages repeat from slice to slice.
class Model {
 public:
  /// For a model that is too large to compile at once.
  struct Estimate {
    double peak_states;
    double bits_per_cell;
  };

  /// The task's instance must have slices, and they a short strip.
  static std::unique_ptr<const Model> of(const Task& task, Lengths lengths, Resources& resources);
  virtual ~Model() = default;

  /// The m-th count is that of the m-th length. Absent past the allowance.
  [[nodiscard]] virtual std::optional<Automaton> compile(Allowance allowance,
                                                         Resources& resources) const = 0;
  [[nodiscard]] virtual Estimate estimate(Context& context) const = 0;

  Lengths lengths;
  std::shared_ptr<const Cover> cover;
  std::string order;
  bool keeps_best;
  /// The positions in the order that one step adds to the sweep.
  std::size_t cycle_begin;
  std::size_t cycle_end;

  /// A subclass sets these.
  std::size_t width = 0;
  std::size_t key_words = 1;
  bool weighs_moves = false;

 protected:
  Model(const Task& task, Lengths wanted, const ShortStrip& strip)
      : lengths(wanted),
        cover(strip.cover),
        order(strip.order.name),
        keeps_best(task.keeps_best),
        cycle_begin(strip.cycle_begin),
        cycle_end(strip.cycle_end) {}
};

std::unique_ptr<const Model> tile_model(const Task& task, Lengths lengths, ShortStrip strip);
std::unique_ptr<const Model> line_model(const Task& task, Lengths lengths, const ShortStrip& strip,
                                        Budget& budget);

inline std::unique_ptr<const Model> Model::of(const Task& task, Lengths lengths,
                                              Resources& resources) {
  ShortStrip strip = task.instance->slices()->short_strip(lengths, task, resources);
  return task.instance->lines() != nullptr ? line_model(task, lengths, strip, resources)
                                           : tile_model(task, lengths, std::move(strip));
}

}  // namespace tilecount::strip
