// Samples and odds of tilings: the chosen method works in placements, and the legend names them.

#include "jobs/ways.hpp"
#include "model/obstacles.hpp"
#include "plan/chooser.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

Offer choose(Question question, const Task& task, const Options& options, Context& context) {
  if (task.instance->area == 0) {
    const auto draw = [](Draws draws, const auto& on_draw) {
      for (std::uint64_t left = draws.count; left > 0; --left) on_draw({});
    };
    return {.plan = {"none", "a board with no cells has one tiling"},
            .distribution = {draw, [](Precision) { return PlacementOdds{1}; }}};
  }
  std::optional<Offer> offer =
      best_offer(question, task, require_methods(question, task, {options.method}), context);
  if (!offer)
    bad_input("the method '{}' does not apply here; frontier always does", options.method);
  return std::move(*offer);
}

/// A problem, ready to be sampled unless it plainly has no tiling.
struct Job {
  Job(const TilingProblem& asked, Question question, const Options& options, Provenance& provenance)
      : problem(asked), context(options) {
    if (problem.up_to_symmetry) bad_input("--up-to-symmetry does not go with samples or odds");
    task = open_task(problem, provenance, context);
    if (!task) return;
    offer = choose(question, *task, options, context);
    provenance.method = offer.plan.method;
  }

  void begin() {
    context.require_affordable(offer.plan, "a narrower board", offer.overestimate);
    context.begin_stage(offer.plan.method, 0, 1);
  }

  [[nodiscard]] std::vector<std::string> notes() const {
    return notes_on_none(problem, "no choice of tiles covers it");
  }

  const TilingProblem& problem;
  Context context;
  std::optional<Task> task;
  Offer offer;
};

Plan plan_for(const TilingProblem& problem, Question question, const Options& options) {
  Provenance provenance;
  const Job job(problem, question, options, provenance);
  return job.task ? job.offer.plan : Plan{"none", provenance.notes.front()};
}

}  // namespace

Provenance sample(const TilingProblem& problem, Draws draws,
                  const std::function<void(const Tiling&)>& on_sample, const Options& options) {
  Provenance provenance;
  Job job(problem, &Method::samples, options, provenance);
  if (!job.task) return provenance;
  job.begin();
  bool has_tiling = draws.count == 0;
  const Legend legend(problem, job.task->cover(job.context));
  job.offer.distribution.draw(draws, [&](const Choices& choices) {
    has_tiling = true;
    job.context.poll();
    on_sample(legend.tiling_of(choices));
  });
  if (!has_tiling) provenance.notes = job.notes();
  return provenance;
}

Odds odds(const TilingProblem& problem, Precision precision, const Options& options) {
  Odds result;
  Job job(problem, &Method::odds, options, result);
  if (!job.task) return result;
  job.begin();
  const PlacementOdds found = job.offer.distribution.odds(precision);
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
  for (std::uint32_t index = 0; index < legend.size(); ++index) {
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
  return plan_for(problem, &Method::samples, options);
}

Plan explain_odds(const TilingProblem& problem, const Options& options) {
  return plan_for(problem, &Method::odds, options);
}

}  // namespace tilecount
