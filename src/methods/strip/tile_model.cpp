// Splits the sweep of a short strip into the stages before its period, those of the period, and
// those after. Any longer strip has just more copies of the period.

#include "methods/strip/model.hpp"

#include <algorithm>

#include "runtime/fail.hpp"

namespace tilecount::strip {

Model::Model(const Task& task, Lengths lengths, Resources& resources)
    : lengths_(lengths), is_plain_(lengths.first == 0) {
  ShortStrip strip = task.instance->slices()->short_strip(lengths, task, resources);
  cycle_begin_ = strip.cycle_begin;
  cycle_end_ = strip.cycle_end;
  route_ =
      std::make_shared<frontier::Route>(strip.cover, Quotas::for_any_length(*strip.cover),
                                        std::move(strip.order), strip.mirrors, task.keeps_best);
}

std::optional<Automaton> Model::compile(Allowance allowance, Resources& resources) const {
  std::vector<frontier::Stage> before;
  std::vector<frontier::Stage> cycle;
  std::vector<frontier::Stage> after;
  frontier::StageWriter stages(*route_);
  std::size_t stages_per_slice = 0;
  while (std::optional<frontier::PlacedStage> placed = stages.next()) {
    (placed->end <= cycle_begin_ ? before
     : placed->end <= cycle_end_ ? cycle
                                 : after)
        .push_back(std::move(placed->stage));
    if (placed->begin >= cycle_end_ && stages_per_slice == 0 &&
        std::ranges::binary_search(route_->order.slice_ends, placed->end)) {
      stages_per_slice = after.size();
      if (stages_per_slice > cycle.size() ||
          !std::equal(after.begin(), after.end(), cycle.begin())) {
        fault("the slices of the strip do not repeat; please report this");
      }
      if (is_plain_) break;
    }
  }
  if (is_plain_) {
    before.clear();
    after.clear();
  }
  std::optional<Automaton> automaton = explore(*route_, before, cycle, after, allowance, resources);
  if (automaton) automaton = merged(std::move(*automaton), resources);
  return automaton;
}

}  // namespace tilecount::strip
