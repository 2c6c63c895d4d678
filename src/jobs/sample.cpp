// Samples and odds of tilings: the chosen method works in placements, and the legend names them.

#include "jobs/ways.hpp"
#include "model/obstacles.hpp"
#include "plan/race.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

Offer offer_for_no_cells() {
  const auto draw = [](Draws draws, const auto& on_draw) {
    for (std::uint64_t left = draws.count; left > 0; --left) on_draw({});
  };
  return {.plan = {"none", "a board with no cells has one tiling"},
          .distribution = {draw, [](Precision) { return PlacementOdds{1}; }}};
}

/// A problem, ready to be sampled unless it plainly has no tiling.
struct Job {
  Job(const TilingProblem& asked, const Scope& scope, Question question, const Options& options,
      Provenance& provenance, Precision precision = Precision::rounded)
      : problem(asked), context(options) {
    if (problem.up_to_symmetry) bad_input("--up-to-symmetry does not go with samples or odds");
    require_no_negative_weight(problem, question == &Method::odds ? "odds" : "sample");
    task = open_task(problem, scope, provenance, context);
    if (!task) return;
    task->wants_fractions = precision == Precision::exact;
    if (task->instance->area == 0) return;
    race.emplace(question, *task, require_methods(question, *task, {options.method}), context);
    if (race->favourite() == nullptr)
      bad_input("the method '{}' does not apply here; {} always does", options.method,
                problem.lines ? "mates" : "frontier");
    offer = *race->favourite();
  }

  /// Returns the name of the method that came to the end.
  std::string run(const std::function<void(const Distribution&)>& use) {
    const auto carry_out = [&](const Offer& each) {
      context.require_affordable(each.plan, "a narrower board", each.overestimate);
      use(each.distribution);
    };
    context.begin_stage(offer.plan.method, 0, 1);
    if (race) return race->run(carry_out, context).plan.method;
    carry_out(offer);
    return offer.plan.method;
  }

  [[nodiscard]] std::vector<std::string> notes() const {
    return notes_on_none(problem, why_none_was_found(problem));
  }

  const TilingProblem& problem;
  Context context;
  std::optional<Task> task;
  std::optional<Race> race;
  Offer offer = offer_for_no_cells();
};

Plan plan_for(const TilingProblem& problem, Question question, const Options& options) {
  Provenance provenance;
  for (const Scope& scope : question == &Method::odds
                                ? std::vector<Scope>{{.lists_placements = true}}
                                : scopes_to_try(problem, options)) {
    if (const Job job(problem, scope, question, options, provenance); job.task)
      return job.offer.plan;
  }
  return {"none", provenance.notes.front()};
}

// The notes are empty unless there is no tiling.
Provenance draw_within(const TilingProblem& problem, const Scope& scope, Draws draws,
                       const std::function<void(Tiling)>& on_sample, const Options& options) {
  Provenance provenance;
  Job job(problem, scope, &Method::samples, options, provenance);
  if (!job.task) return provenance;
  bool has_tiling = draws.count == 0;
  std::optional<Legend> legend;
  std::exception_ptr late_error;
  provenance.method = job.run([&](const Distribution& distribution) {
    try {
      distribution.draw(draws, [&](const Choices& choices) {
        has_tiling = true;
        job.context.poll();
        if (!legend) legend.emplace(problem, scope, job.task->cover(job.context));
        on_sample(legend->tiling_of(choices));
      });
    } catch (const Error&) {
      // Once samples have gone out, no other method may start again.
      if (!has_tiling) throw;
      late_error = std::current_exception();
    }
  });
  if (late_error) std::rethrow_exception(late_error);
  if (!has_tiling) provenance.notes = job.notes();
  return provenance;
}

}  // namespace

Provenance sample(const TilingProblem& problem, Draws draws,
                  const std::function<void(const Tiling&)>& on_sample, const Options& options) {
  return draw_tilings(problem, draws, on_sample, options);
}

Provenance draw_tilings(const TilingProblem& problem, Draws draws,
                        const std::function<void(Tiling)>& on_sample, const Options& options) {
  Provenance provenance;
  for (const Scope& scope : scopes_to_try(problem, options)) {
    provenance = draw_within(problem, scope, draws, on_sample, options);
    if (provenance.notes.empty()) break;
  }
  return provenance;
}

Odds odds(const TilingProblem& problem, Precision precision, const Options& options) {
  Odds result;
  const Scope scope{.lists_placements = true};
  Job job(problem, scope, &Method::odds, options, result, precision);
  if (!job.task) return result;
  PlacementOdds found;
  result.method =
      job.run([&](const Distribution& distribution) { found = distribution.odds(precision); });
  result.has_ways = found.total > 0;
  if (!result.has_ways) {
    result.notes = job.notes();
    return result;
  }
  const Cover& cover = *job.task->cover(job.context);
  const Legend legend(problem, scope, job.task->cover(job.context));
  // Each chance is a structure and then a line of text; an exact one has two long numbers in both.
  const std::size_t limbs = precision == Precision::exact ? mpz_size(found.total.get_mpz_t()) : 0;
  Booking chances(job.context);
  chances.set((500 + 120 * limbs) * legend.size() + 60 * cover.covered.size());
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
