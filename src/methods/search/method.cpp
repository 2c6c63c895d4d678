// Backtracking on bitboards, for puzzles whose tilings are few enough to meet one by one. A piece
// that is used once breaks the board's symmetry: it is laid in just one place of each orbit.

#include "methods/method.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "methods/search/tree.hpp"
#include "runtime/costs.hpp"

namespace tilecount {
namespace search {
namespace {

struct Attempt {
  SweepOrder order;
  std::optional<std::uint32_t> pivot;
  double work = HUGE_VAL;
};

class Planner {
 public:
  Planner(const Task& task, Context& context)
      : task_(task),
        context_(context),
        cover_(task.cover(context)),
        quotas_(*cover_, task.by()),
        neighbours_(task.instance->neighbours()) {
    constexpr double bytes_per_placement = 400;  // in a puzzle, and under each symmetry
    task.require_room_to_plan(bytes_per_placement * static_cast<double>(cover_->placements.size()),
                              context);
    for (const Quota& quota : quotas_.all) {
      if (quota.least == 1 && quota.most == 1) pivots_.push_back(quota.piece);
    }
    if (!task.turned && !pivots_.empty()) group_ = task.instance->automorphisms(*cover_);
    if (group_.size() <= 1) pivots_.clear();
    for (const Automorphism& map : group_) images_.push_back(map.placements());
    std::vector<std::size_t> placements(cover_->limits.size());
    for (const Placement& placement : cover_->placements) ++placements[placement.piece];
    std::ranges::stable_sort(pivots_, {}, [&](std::uint32_t piece) { return placements[piece]; });
  }

  // First the order, then, if the job is long enough to repay that, the order again and the pivot.
  Attempt choose() {
    std::vector<Attempt> attempts;
    const auto first_pivot = pivots_.empty() ? std::nullopt : std::optional(pivots_.front());
    task_.for_each_order(*cover_, [&](SweepOrder order) {
      attempts.push_back({std::move(order), first_pivot});
    });
    sort_by_work(attempts, 64);
    constexpr double long_job = 1;
    const double hopeless = std::min(1e9, 10 * task_.time_to_beat);
    if (attempts.front().work < long_job || attempts.front().work > hopeless)
      return attempts.front();
    constexpr std::size_t large_sample = 1000;
    attempts.resize(std::min<std::size_t>(attempts.size(), 4));
    sort_by_work(attempts, large_sample);
    attempts.resize(1);
    for (std::size_t i = 1; i < std::min<std::size_t>(pivots_.size(), 12); ++i) {
      attempts.push_back({attempts.front().order, pivots_[i]});
    }
    sort_by_work(attempts, large_sample);
    return attempts.front();
  }

  [[nodiscard]] std::shared_ptr<const Puzzle> puzzle_of(const Attempt& attempt) const {
    return std::make_shared<Puzzle>(*cover_, quotas_, attempt.order, weights_of(attempt),
                                    neighbours_);
  }

  /// What the symmetries that the attempt breaks do to the placements.
  [[nodiscard]] std::vector<Permutation> broken_by(const Attempt& attempt) const {
    std::vector<Permutation> keeping;
    for (std::size_t i = 0; i < group_.size() && attempt.pivot; ++i) {
      if (group_[i].pieces[*attempt.pivot] == *attempt.pivot) keeping.push_back(images_[i]);
    }
    return keeping;
  }

 private:
  [[nodiscard]] Weights weights_of(const Attempt& attempt) const {
    if (!attempt.pivot) return Weights(cover_->placements.size(), 1);
    return break_symmetry(*cover_, attempt.order, *attempt.pivot, broken_by(attempt));
  }

  void sort_by_work(std::vector<Attempt>& attempts, std::size_t sample_size) {
    constexpr double quicker_than_choosing = 3e-4;
    constexpr double most_gain = 1e5;  // from another order
    for (Attempt& attempt : attempts) {
      context_.poll();
      attempt.work = estimate_work(*puzzle_of(attempt), sample_size, context_);
      if (attempt.work < quicker_than_choosing || attempt.work > most_gain * task_.time_to_beat)
        break;
    }
    std::ranges::stable_sort(attempts, {}, &Attempt::work);
  }

  const Task& task_;
  Context& context_;
  std::shared_ptr<const Cover> cover_;
  Quotas quotas_;
  Neighbours neighbours_;
  std::vector<std::uint32_t> pivots_;  // those with the fewest placements first
  std::vector<Automorphism> group_;
  std::vector<Permutation> images_;
};

TreeSearch plan_search(const Task& task, Context& context) {
  Planner planner(task, context);
  const Attempt best = planner.choose();
  const std::shared_ptr<const Puzzle> puzzle = planner.puzzle_of(best);
  Plan plan{.why = "the tilings are few enough to find one by one",
            .order = best.order.name,
            .seconds = best.work,
            .bytes = table_bytes(*puzzle)};
  if (best.pivot)
    plan.why +=
        fmt::format(", and {} breaks the symmetry", task.instance->stocks[*best.pivot].name);
  return {plan,
          [puzzle](Context& running, const OnLeaf& on_leaf) {
            return count_leaves(*puzzle, running, on_leaf);
          },
          planner.broken_by(best)};
}

std::optional<Offer> offer(const Task& task, Context& context) {
  if (const auto obstacle = find_cover_obstacle(task, context))
    return Offer{.plan = {}, .why_none = *obstacle};
  return offer_to_count(plan_search(task, context), task, context);
}

std::optional<Offer> offer_diagram(const Task& task, Context& context) {
  return offer_to_list(plan_search(task, context), task, context);
}

std::string_view needs(const Task& task) {
  if (task.instance->has_wires()) return "tiles with no local rule";
  return task.instance->area <= most_cells ? "" : "a board of at most 512 cells";
}

// Where some tile is in free supply a sweep all but always wins.
double planning_seconds(const Task& task) {
  return task.has_only_scarce_pieces() ? 0 : cost::search_planning;
}

double seconds_to_plan_diagram(const Task& task) {
  return task.has_only_scarce_pieces() ? 0 : HUGE_VAL;
}

constexpr Skill by_diagram{needs, seconds_to_plan_diagram, offer_diagram};

}  // namespace
}  // namespace search

const Method search_method{.name = "search",
                           .count = {search::needs, search::planning_seconds, search::offer},
                           .samples = search::by_diagram,
                           .odds = search::by_diagram,
                           .diagram = search::by_diagram};

}  // namespace tilecount
