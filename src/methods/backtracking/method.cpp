// Meets the tilings one by one, and always branches where the choices are fewest. That suits cubes,
// sudokus and other puzzles with no narrow order. matrix_tree.cpp does it in vectors. A cover too
// large for that goes to the backtracker, whose estimate comes from a short first run: its time,
// divided by the share of the tree that it got through.

#include "methods/method.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "methods/backtracking/backtracker.hpp"
#include "methods/backtracking/matrix_tree.hpp"
#include "methods/backtracking/pivots.hpp"
#include "methods/tiling_diagram.hpp"
#include "runtime/costs.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace backtracking {
namespace {

class Search {
 public:
  Search(const Task& task, Context& context)
      : cover_(task.cover(context)), tree_(*cover_, task.instance->lengthwise(*cover_).cells, 0) {}

  /// Works for a few milliseconds, and returns false once all is done.
  bool step(const OnTiling& on_tiling = {}) {
    constexpr std::uint64_t work_per_step = 1'000'000;
    for (const std::uint64_t pause = tree_.work() + work_per_step; !is_done_;) {
      const Backtracker::Outcome outcome = tree_.run(pause);
      if (outcome == Backtracker::Outcome::paused) return true;
      is_done_ = outcome == Backtracker::Outcome::exhausted;
      if (!is_done_) ++found_;
      if (!is_done_ && on_tiling) on_tiling(tree_.tiling());
    }
    return false;
  }

  Plan try_out(Context& context) {
    constexpr double longest_trial = 0.2;
    constexpr double hopeless = 1000;
    while (step() && seconds() < longest_trial && seconds() / progress() < hopeless) context.poll();
    return {
        .why =
            "the solutions are few enough to find one by one, at the cell with the fewest choices",
        .seconds = seconds() / progress(),
        .bytes = static_cast<double>(cover_->bytes())};
  }

  [[nodiscard]] bool is_done() const { return is_done_; }
  [[nodiscard]] std::uint64_t found() const { return found_; }
  [[nodiscard]] double progress() const { return is_done_ ? 1 : std::max(tree_.progress(), 1e-40); }

 private:
  // By the work done, and so the same on every machine.
  [[nodiscard]] double seconds() const {
    return cost::backtracker_work * static_cast<double>(tree_.work());
  }

  std::shared_ptr<const Cover> cover_;
  Backtracker tree_;
  std::uint64_t found_ = 0;
  bool is_done_ = false;
};

std::optional<Offer> offer(const Task& task, Context& context) {
  if (Matrix::takes(task)) {
    const TreeSearch search = plan_search(task, weighs_each_tiling(task), context);
    if (search.plan.seconds <= hopeless_seconds(task)) return offer_to_count(search, task, context);
    past_limit("the backtracking method would need over {}; a smaller board would help",
               format_seconds(hopeless_seconds(task)));
  }
  const auto search = std::make_shared<Search>(task, context);
  Offer offer{search->try_out(context)};
  if (search->is_done()) offer.plan.seconds = 0;
  offer.run = [search, modulus = task.modulus](Context& running) {
    for (double reported = 0; search->step(); running.poll()) {
      const double done = std::max(reported, search->progress());
      running.advance(done - std::exchange(reported, done));
    }
    return Counts{reduced(to_integer(search->found()), modulus)};
  };
  return offer;
}

std::optional<Offer> offer_diagram(const Task& task, Context& context) {
  if (Matrix::takes(task)) {
    // No race can correct the choice of a sampler, and a sweep's estimate may be far too low.
    constexpr double quick_enough = 0.2;
    Offer offer = offer_to_list(plan_search(task, true, context), task, context);
    offer.is_final = offer.plan.seconds < quick_enough;
    return offer.plan.seconds <= hopeless_seconds(task) ? std::optional(offer) : std::nullopt;
  }
  Search trial(task, context);
  Plan plan = trial.try_out(context);
  plan.bytes += static_cast<double>(trial.found()) * (64 + 4 * task.instance->area.get_d()) /
                trial.progress();
  const auto build = [&task, &context] {
    const auto list = [&](const OnTiling& keep) {
      for (Search search(task, context); search.step(keep);) context.poll();
    };
    return diagram_of_list(list, task, context);
  };
  Offer offer = offer_from_diagram(plan, build, task, context);
  offer.is_final = trial.is_done();
  return offer;
}

// The backtracker takes each placement for one copy of its piece, which in a quotient it is not.
std::string_view needs(const Task& task) {
  if (Matrix::takes(task)) return {};
  if (task.instance->has_wires() && (!task.is_plain() || task.instance->is_quotient()))
    return "a plain count, where there is a local rule";
  if (!task.is_plain()) return "a smaller board, or no weights, --by or --most";
  return task.instance->is_quotient() && task.limits_copies() ? "a smaller board, or no symmetry"
                                                              : "";
}

// On a grid it is second to the search method, and on a large one a sweep is the only hope.
double planning_seconds(const Task& task) {
  const double listing = cost::backtracking_planning * task.instance->cover_entries();
  if (!task.instance->is_on_a_grid()) return Matrix::takes(task) ? 0 : listing;
  if (!Matrix::takes(task)) return HUGE_VAL;
  return listing + cost::search_planning / (task.has_only_scarce_pieces() ? 10 : 1);
}

// On a grid, seeds belong to the older methods.
double seconds_to_plan_samples(const Task& task) {
  return task.instance->is_on_a_grid() ? HUGE_VAL : planning_seconds(task);
}

constexpr Skill by_diagram{needs, planning_seconds, offer_diagram};

}  // namespace
}  // namespace backtracking

const Method backtracking_method{
    .name = "backtracking",
    .count = {backtracking::needs, backtracking::planning_seconds, backtracking::offer},
    .samples = {backtracking::needs, backtracking::seconds_to_plan_samples,
                backtracking::offer_diagram},
    .odds = backtracking::by_diagram,
    .diagram = backtracking::by_diagram};

}  // namespace tilecount
