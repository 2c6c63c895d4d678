// Counts by meeting the tilings one by one. That suits an exact cover with few solutions and no
// narrow order, such as a sudoku, where each choice forces many others. The estimate comes from a
// short first run: its time, divided by the share of the tree that it got through.

#include "methods/method.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "methods/backtracking/backtracker.hpp"
#include "methods/tiling_diagram.hpp"
#include "runtime/costs.hpp"

namespace tilecount {
namespace backtracking {
namespace {

/// A search that can be copied, and so go on from where planning left it.
struct Search {
  Search(const Task& task, Context& context)
      : cover(task.cover(context)), tree(*cover, task.instance->lengthwise(*cover).cells, 0) {}

  /// Returns false if the time ran out first. `on_tiling` may read `tree`.
  bool run(double seconds, Context& context, const std::function<void()>& on_tiling) {
    constexpr std::uint64_t work_between_polls = 1'000'000;
    std::uint64_t pause = tree.work() + work_between_polls;
    while (true) {
      const Backtracker::Outcome outcome = tree.run(pause);
      if (outcome == Backtracker::Outcome::exhausted) return true;
      if (outcome == Backtracker::Outcome::found) {
        ++found;
        on_tiling();
        continue;
      }
      context.poll();
      if (seconds_so_far() > seconds) return false;
      pause = tree.work() + work_between_polls;
    }
  }

  /// By the work done, and so the same on every machine.
  [[nodiscard]] double seconds_so_far() const {
    return cost::backtracker_work * static_cast<double>(tree.work());
  }

  std::shared_ptr<const Cover> cover;
  Backtracker tree;
  std::uint64_t found = 0;
};

Plan plan_of(const Search& search, double share_done) {
  return {
      .why = "the solutions are few enough to find one by one, at the cell with the fewest choices",
      .seconds = search.seconds_so_far() / std::max(share_done, 1e-40),
      .bytes = static_cast<double>(search.cover->bytes())};
}

std::optional<Offer> offer(const Task& task, Context& context) {
  Search search(task, context);
  const bool is_done = search.run(std::min(0.1 * task.time_to_beat, 0.2), context, [] {});
  Offer offer{plan_of(search, is_done ? 1 : search.tree.progress())};
  if (is_done) offer.plan.seconds = 0;
  offer.run = [search, is_done, modulus = task.modulus](Context& running) {
    Search rest = search;
    constexpr double seconds_between_reports = 0.05;
    for (double reported = 0;
         !is_done && !rest.run(rest.seconds_so_far() + seconds_between_reports, running, [] {});) {
      const double done = std::max(reported, rest.tree.progress());
      running.advance(done - std::exchange(reported, done));
    }
    return Counts{reduced(to_integer(rest.found), modulus)};
  };
  return offer;
}

std::optional<Offer> offer_diagram(const Task& task, Context& context) {
  Search trial(task, context);
  const double share_done =
      trial.run(0.05, context, [] {}) ? 1 : std::max(trial.tree.progress(), 1e-40);
  Plan plan = plan_of(trial, share_done);
  plan.bytes += static_cast<double>(trial.found * (64 + 4 * trial.cover->cells)) / share_done;
  const auto build = [&task, &context] {
    auto built = std::make_shared<TilingDiagram>(context);
    std::vector<Diagram::Edge> edges;
    Search search(task, context);
    search.run(HUGE_VAL, context, [&] {
      edges.push_back({built->add_label(search.tree.tiling()), Diagram::finished});
    });
    built->root = built->diagram.add_balanced_choice(std::move(edges), built->add_label({}));
    return built;
  };
  return offer_from_diagram(plan, build, task, context);
}

// On a grid, the search method does the same much faster.
std::string_view needs(const Task& task) {
  return task.instance->is_on_a_grid() || task.by ? "a graph or an exact cover, and no --by" : "";
}

double planning_seconds(const Task& task) {
  return 2e-3 + cost::backtracking_planning * task.instance->cover_entries();
}

constexpr Skill by_diagram{needs, [](const Task&) { return 0.02; }, offer_diagram};

}  // namespace
}  // namespace backtracking

const Method backtracking_method{
    .name = "backtracking",
    .count = {backtracking::needs, backtracking::planning_seconds, backtracking::offer},
    .samples = backtracking::by_diagram,
    .odds = backtracking::by_diagram,
    .diagram = backtracking::by_diagram};

}  // namespace tilecount
