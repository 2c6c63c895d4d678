// The broken-profile DP over a dense table of just the states that occur. The table is a matrix, of
// one half of the frontier by the other, and a pass over half a slice does the same to each column.
// legs.cpp cuts the sweep into such halves, passes.cpp ranks their states, circuit.cpp finds the
// additions, program.cpp orders them for the cache, and kernel.cpp runs them in vectors. None of it
// knows what the states mean, so it serves any rule whose states are few enough.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "checkpoint/order.hpp"
#include "methods/dense/sweeps.hpp"
#include "methods/method.hpp"
#include "methods/ranked/sweep_job.hpp"
#include "runtime/costs.hpp"

namespace tilecount {
namespace ranked {
namespace {

/// Small tables each take a thread and a modulus. A large one has all the threads.
unsigned tables_at_once(const Course& course, std::size_t moduli, const Context& context) {
  constexpr double most_small_bytes = 8e6;
  const bool is_small =
      course.bytes(1) <=
      std::min(most_small_bytes, static_cast<double>(context.memory()) / context.threads() / 4);
  return is_small && moduli >= context.threads() * context.ranks() ? context.threads() : 1;
}

template <class Entry>
std::vector<std::uint64_t> residues_of(const Course& course, const Arithmetic& arithmetic,
                                       const std::vector<std::uint64_t>& moduli, Context& context) {
  const unsigned at_once = tables_at_once(course, moduli.size(), context);
  std::vector<std::optional<Table<Entry>>> tables(at_once);
  const auto start = [&](std::span<const std::uint64_t> own, double share, unsigned worker) {
    if (!tables[worker]) tables[worker].emplace(course, context.threads() / at_once, context);
    return std::make_unique<SweepJob<Entry>>(course, *tables[worker], arithmetic, own[0], share,
                                             context);
  };
  return Residues::of_all(moduli, {at_once, 1, start}, context);
}

// The whole sweep has twice the passes, each about as dear as the usual one of the half. But the
// half's last passes keep more states, and may be far dearer.
bool surely_beats_the_whole(const Course& half) {
  constexpr double margin = 0.75;
  const std::span<const Pass* const> middle =
      std::span(half.passes).subspan(half.passes.size() / 2);
  const double usual =
      std::midpoint(middle[0]->seconds, middle[middle.size() > 1 ? 1 : 0]->seconds);
  return half.seconds < margin * 2 * usual * static_cast<double>(half.passes.size());
}

// A check makes the whole sweep, so that it does not rest on the same symmetry.
std::optional<Course> best_course(const Task& task, PassWriter& writer, Context& context) {
  const std::optional<HalfCover> half = task.turned ? std::nullopt : task.instance->half();
  std::optional<Course> best = half ? half_course(*half, writer, context) : std::nullopt;
  const auto memory = static_cast<double>(context.unreserved());
  const auto merit = [&](const Course& course) {
    return std::pair(course.bytes(1) > memory, course.seconds);
  };
  if (best && !merit(*best).first && surely_beats_the_whole(*best)) return best;
  const Cover& cover = *task.cover(context);
  task.for_each_order(cover, [&](const SweepOrder& order) {
    std::optional<Course> whole = whole_course(cover, order, writer, context);
    if (whole && (!best || merit(*whole) < merit(*best))) best = std::move(whole);
  });
  return best;
}

Plan plan_of(const Course& course, std::size_t moduli, const Context& context) {
  const unsigned at_once = tables_at_once(course, moduli, context);
  const auto sweeps = std::ceil(static_cast<double>(moduli) / context.ranks());
  return {.why = fmt::format(
              "a dense table of the {:.2g} states that occur{}{}",
              static_cast<double>(course.pages * course.lanes * course.lanes),
              moduli > 1 ? fmt::format(", swept {} times", moduli) : "",
              course.meeting ? "; half of the board is swept, and meets its own image" : ""),
          .order = course.order,
          .width = course.width,
          .seconds = course.seconds * sweeps / context.threads(),
          .bytes = at_once * course.bytes(context.threads() / at_once)};
}

std::optional<Offer> offer(const Task& task, Context& context) {
  const auto lanes = line_bytes / (fits_32_bits(task) ? 4U : 8U);
  const bool needs_bounds = !task.modulus || task.is_tallied() || task.keeps_best;
  if (const std::optional<Task> excerpt =
          task.instance->has_wires() ? task.excerpt() : std::nullopt) {
    PassWriter trial(lanes, excerpt->cover(context)->weights, false, context);
    if (!best_course(*excerpt, trial, context)) return std::nullopt;
  }
  const auto writer =
      std::make_shared<PassWriter>(lanes, task.cover(context)->weights, needs_bounds, context);
  std::optional<Course> found = best_course(task, *writer, context);
  if (!found) return std::nullopt;
  const auto course = std::make_shared<const Course>(std::move(*found));
  const auto [bits, lowest, highest] = course->bounds;
  if (task.keeps_best && std::max(-lowest, highest) > Scored::most_degree) return std::nullopt;
  const Sweeps sweeps(task, context, bits * (1 + 1e-9) + 1, Interpolation(lowest, highest));
  Offer offer{.plan = plan_of(*course, sweeps.count(), context),
              .has_sound_estimate = true,
              .saves_progress = true};
  if (!course->is_complete) return offer;
  const auto sweep = fits_32_bits(task) ? residues_of<std::uint32_t> : residues_of<std::uint64_t>;
  offer.run = [=](Context& running) {
    remember_order(course->order, running);
    const Arithmetic arithmetic{sweeps.arithmetic().kind, writer->products.weights()};
    const std::vector<std::uint64_t> moduli = sweeps.moduli(running);
    return sweeps.combined(moduli, sweep(*course, arithmetic, moduli, running), running);
  };
  return offer;
}

std::string_view needs(const Task& task) {
  return task.limits_copies() ? "tiles without limits on copies" : "";
}

// Plain tiles have a dense sweep of their own, or else many states with no future.
double planning_seconds(const Task& task) {
  return task.instance->has_wires() ? cost::ranked_planning * task.instance->cover_entries()
                                    : HUGE_VAL;
}

}  // namespace
}  // namespace ranked

const Method ranked_method{.name = "ranked",
                           .count = {ranked::needs, ranked::planning_seconds, ranked::offer},
                           .takes_orders = true};

}  // namespace tilecount
