// Samples and odds of tilings. A seed must give the same tilings everywhere, so the choice of
// method rests on estimates for one core, and never on this machine's threads or instruction set.

#include "jobs/ways.hpp"
#include "methods/tiling_diagram.hpp"
#include "model/obstacles.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

Distribution named(const std::string& method, const Task& task, Purpose purpose, Context& context) {
  std::optional<Distribution> found;
  if (method == "formula") found = by_formula(task, purpose, context);
  if (method == "determinant") found = by_determinant(task, purpose, context);
  if (method == "profile") found = by_profile(task, purpose, context);
  if (method == "frontier") found = distribution_of(frontier_diagram(task, context), task, context);
  if (const auto search = method == "search" ? search_diagram(task, context) : std::nullopt) {
    found = distribution_of(*search, task, context);
  }
  if (!found) bad_input("the method '{}' does not apply here; frontier always does", method);
  return *found;
}

Distribution choose(const Task& task, Purpose purpose, const Options& options, Context& context) {
  if (task.instance->area == 0) {
    return {{"none", "a board with no cells has one tiling"},
            [](Draws draws, const auto& on_draw) {
              for (std::uint64_t draw = 0; draw < draws.count; ++draw) on_draw({});
            },
            [](Precision) { return PlacementOdds{1}; }};
  }
  if (!options.method.empty()) return named(options.method, task, purpose, context);
  if (auto formula = by_formula(task, purpose, context)) return *formula;
  if (auto determinant = by_determinant(task, purpose, context)) return *determinant;
  // A diagram is exact, so it is used unless it is slow, and much slower than floating point.
  const DiagramPlan diagram = best_diagram(task, context);
  constexpr double slow = 0.3;
  if (diagram.plan.seconds > slow) {
    std::optional<Distribution> dense = by_profile(task, purpose, context);
    if (dense && 3 * dense->plan.seconds < diagram.plan.seconds) return *dense;
  }
  return distribution_of(diagram, task, context);
}

/// A problem, ready to be sampled unless it plainly has no tiling.
struct Job {
  Job(const TilingProblem& asked, Purpose purpose, const Options& options, Provenance& provenance)
      : problem(asked), context(options) {
    if (problem.up_to_symmetry) bad_input("--up-to-symmetry does not go with samples or odds");
    task = open_task(problem, provenance, context);
    if (!task) return;
    distribution = choose(*task, purpose, options, context);
    provenance.method = distribution.plan.method;
  }

  void begin() {
    context.require_affordable(distribution.plan, "a narrower board", distribution.doubt);
    context.begin_stage(distribution.plan.method, 0, 1);
  }

  [[nodiscard]] std::vector<std::string> notes() const {
    return notes_on_none(problem, pieces_of(problem), "no choice of tiles covers it");
  }

  const TilingProblem& problem;
  Context context;
  std::optional<Task> task;
  Distribution distribution;
};

Plan plan_for(const TilingProblem& problem, Purpose purpose, const Options& options) {
  Provenance provenance;
  const Job job(problem, purpose, options, provenance);
  return job.task ? job.distribution.plan : Plan{"none", provenance.notes.front()};
}

}  // namespace

Provenance sample(const TilingProblem& problem, Draws draws,
                  const std::function<void(const Tiling&)>& on_sample, const Options& options) {
  Provenance provenance;
  Job job(problem, Purpose::samples, options, provenance);
  if (!job.task) return provenance;
  job.begin();
  bool has_tiling = draws.count == 0;
  const Legend legend(problem, job.task->cover(job.context));
  job.distribution.draw(draws, [&](const Choices& choices) {
    has_tiling = true;
    job.context.poll();
    on_sample(legend.tiling_of(choices));
  });
  if (!has_tiling) provenance.notes = job.notes();
  return provenance;
}

Odds odds(const TilingProblem& problem, Precision precision, const Options& options) {
  Odds result;
  Job job(problem, Purpose::odds, options, result);
  if (!job.task) return result;
  job.begin();
  const PlacementOdds found = job.distribution.odds(precision);
  result.has_ways = found.total > 0;
  if (!result.has_ways) {
    result.notes = job.notes();
    return result;
  }
  const Cover& cover = *job.task->cover(job.context);
  const Legend legend(problem, job.task->cover(job.context));
  // Each chance is a structure and then a line of text; an exact one has two long numbers in both.
  const std::size_t limbs = precision == Precision::exact ? mpz_size(found.total.get_mpz_t()) : 0;
  Booking chances(job.context);
  chances.set((500 + 120 * limbs) * cover.placements.size() + 60 * cover.covered.size());
  for (std::uint32_t index = 0; index < cover.placements.size(); ++index) {
    if (index % 256 == 0) job.context.poll();
    Chance& chance = result.chances.emplace_back();
    static_cast<PlacedTile&>(chance) = legend.placed(index);
    chance.probability =
        found.ways.empty() ? found.probabilities[index] : ratio(found.ways[index], found.total);
    if (precision == Precision::exact) chance.exact = fraction(found.ways[index], found.total);
  }
  return result;
}

Plan explain_sample(const TilingProblem& problem, const Options& options) {
  return plan_for(problem, Purpose::samples, options);
}

Plan explain_odds(const TilingProblem& problem, const Options& options) {
  return plan_for(problem, Purpose::odds, options);
}

}  // namespace tilecount
