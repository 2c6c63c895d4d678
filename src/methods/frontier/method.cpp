// The broken-profile DP over reachable states only, for any cover. route.cpp lays out the keys,
// folding.cpp bends a symmetric one's rows, stage.cpp cuts the sweep into stages of a few cells,
// move_table.cpp works out each stage's moves and drops dead states, groups.cpp finds the states
// that can merge, and worker.cpp adds up their counts.

#include "methods/method.hpp"

#include <algorithm>
#include <cmath>

#include "arith/remainders.hpp"
#include "checkpoint/order.hpp"
#include "checkpoint/resumable.hpp"
#include "methods/frontier/diagram.hpp"
#include "methods/frontier/estimate.hpp"
#include "methods/frontier/folding.hpp"
#include "methods/frontier/sweep.hpp"
#include "runtime/costs.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace frontier {
namespace {

constexpr int residue_bits = 63;

std::string folds_record(const Route& route, const Checkpoint& checkpoint) {
  return checkpoint.job() + "folds/" + route.order.name;
}

// Folds rest on a forecast that a later run may not repeat, so a saved sweep keeps its own, or
// none.
std::vector<std::uint64_t> folds_for(const Forecast& forecast, const Checkpoint* checkpoint) {
  if (checkpoint == nullptr ||
      order_under(checkpoint->job(), *checkpoint) != forecast.route().order.name)
    return plan_folds(forecast.route(), forecast.peak_states());
  const Record* kept = checkpoint->find(folds_record(forecast.route(), *checkpoint));
  return kept != nullptr ? kept->values.words : std::vector<std::uint64_t>();
}

// Gives up once the work left looks dearer than `most_work`. It is the `index`-th of `sweeps` in
// the stage of progress.
std::optional<Counts> run_sweep(Forecast& forecast, double most_work, Modulus modulus,
                                std::size_t index, std::size_t sweeps, Context& context) {
  Checkpoint* checkpoint = context.checkpoint();
  const std::optional<Route> folded = fold(forecast.route(), folds_for(forecast, checkpoint));
  const Route& route = folded ? *folded : forecast.route();
  StageSweep sweep(route, modulus, Sweep::Purpose::count, context, forecast.peak_states());
  Resumable resumable(context);
  sweep.resume(resumable);
  const double share = 1 / static_cast<double>(sweeps);
  double done = forecast.work() - forecast.work(sweep.position());
  context.skip(share * done / forecast.work());
  while (!sweep.is_done()) {
    if (forecast.work(sweep.position()) > most_work) return std::nullopt;
    const double whole = done + forecast.work_left(sweep);
    const double step = forecast.work_of_step(sweep);
    context.revise(share * (static_cast<double>(index) + done / whole));
    forecast.step(sweep, share * step / whole);
    done += step;
    if (sweep.is_done() || !resumable.any_wants_pause()) continue;
    resumable.pause([&] {
      remember_order(route.order.name, context);
      checkpoint->note(folds_record(route, *checkpoint), {route.stage_ends});
      return sweep.save(resumable);
    });
  }
  return sweep.finish();
}

// Forecasts improve as a sweep goes on. One that turns out far worse than a rival is given up.
Counts race(std::vector<Forecast>& forecasts, Modulus modulus, Context& context) {
  constexpr double patience = 4;
  while (true) {
    const double rival = forecasts.size() > 1 ? forecasts[1].work() : HUGE_VAL;
    context.restart_stage();
    std::optional<Counts> counts =
        run_sweep(forecasts.front(), patience * rival, modulus, 0, 1, context);
    if (counts) return std::move(*counts);
    std::ranges::stable_sort(forecasts, {}, [](const Forecast& each) { return each.work(); });
  }
}

Counts one_residue_at_a_time(Forecast forecast, Context& context) {
  const std::vector<std::uint64_t> primes =
      primes_and_spare(count_bits_bound(*forecast.route().cover), residue_bits, context);
  context.restart_stage();
  remember_order(forecast.route().order.name, context);
  const std::string job = context.checkpoint() != nullptr ? context.checkpoint()->job() : "";
  std::map<std::int64_t, std::vector<Word>> residues;  // for each degree
  for (std::size_t i = 0; i < primes.size(); ++i) {
    const Packet saved = run_once(fmt::format("{}modulo {}", job, primes[i]), context, [&] {
      Packet packet;
      run_sweep(forecast, HUGE_VAL, primes[i], i, primes.size(), context)
          .value_or(Counts())
          .save(packet);
      return packet;
    });
    PacketReader reader(saved);
    const Counts counts = Counts::load(reader);
    for (std::int64_t k = counts.lowest; k < counts.end(); ++k)
      residues.try_emplace(k, primes.size()).first->second[i] = counts.at(k).get_ui();
  }
  Counts counts;
  for (const auto& [degree, each] : residues)
    counts.add(Counts(signed_remainder(each, primes, context)), {1, degree}, false);
  return counts;
}

// With a checkpoint, what does not fit is spilled. Without, whole counts give way to residues.
Counts run(std::vector<Forecast> forecasts, Modulus modulus, Context& context) {
  if (!modulus && forecasts.front().route().cover->has_negative_weight())
    return one_residue_at_a_time(forecasts.front().modular(), context);
  Counts counts;
  Team& team = context.team();
  const auto sweep = [&] { counts = race(forecasts, modulus, context); };
  const auto by_residues = [&] {
    context.notify("whole counts outgrew the memory limit, so the sweep takes one prime at a time");
    counts = one_residue_at_a_time(forecasts.front().modular(), context);
  };
  if (team.fits_in_memory(sweep)) return counts;
  const bool spills = context.checkpoint() != nullptr;
  const bool may_shrink = !spills && !modulus && forecasts.front().has_seen_long_counts();
  if (may_shrink && team.fits_in_memory(by_residues)) return counts;
  past_limit("the job outgrew the memory limit of {}{}",
             format_bytes(static_cast<double>(context.memory())),
             spills ? "; more --memory would help"
                    : "; more --memory would help, or --checkpoint DIR, to spill the rest there");
}

Plan shared_plan(const Forecast& forecast, const Context& context) {
  Plan plan = forecast.plan(context.threads() * context.team().size());
  plan.bytes /= context.team().size();
  return plan;
}

Plan plan_within_memory(const Forecast& forecast, Modulus modulus, const Context& context) {
  Plan plan = shared_plan(forecast, context);
  context.plan_to_spill(plan, 2 * forecast.bytes_in_all() / context.team().size());
  const auto memory = static_cast<double>(context.memory());
  const bool is_signed = forecast.route().cover->has_negative_weight();
  if (modulus || (!is_signed && (context.has_folder() || plan.bytes <= memory))) return plan;
  Plan by_residues = shared_plan(forecast.modular(), context);
  if (!is_signed &&
      (by_residues.bytes >= plan.bytes || by_residues.bytes > sweep_overestimate * memory))
    return plan;
  const double primes = std::floor(count_bits_bound(*forecast.route().cover) / residue_bits) + 2;
  by_residues.why += is_signed
                         ? fmt::format(", modulo {} primes in turn", primes)
                         : fmt::format(", perhaps modulo {} primes in turn to save memory", primes);
  by_residues.seconds *= primes;
  return by_residues;
}

std::optional<Offer> offer(const Task& task, Context& context) {
  if (const std::optional<Task> excerpt = task.excerpt()) {
    constexpr double beyond_any_machine = 1e16;
    const Plan plan = compare_routes(*excerpt, context).forecasts.front().plan(context.threads());
    if (plan.bytes > beyond_any_machine) return Offer{plan};
  }
  Choice choice = compare_routes(task, context);
  Offer offer{.plan = plan_within_memory(choice.forecasts.front(), task.modulus, context),
              .overestimate = sweep_overestimate,
              .saves_progress = true,
              .can_spill = true};
  if (choice.counts) offer.plan.seconds = 0;
  offer.run = [choice = std::move(choice), modulus = task.modulus](Context& running) {
    return choice.counts ? *choice.counts : run(choice.forecasts, modulus, running);
  };
  return offer;
}

double planning_seconds(const Task& task) {
  // With many counters, hardly a move of a trial is used twice.
  const auto limited =
      static_cast<double>(std::ranges::count_if(task.instance->stocks, [](const Stock& stock) {
        return stock.is_usable() && stock.copies.limited();
      }));
  // Large pieces share much of a trial's work, and leave most of a dense table empty.
  const bool are_large = std::ranges::all_of(task.instance->stocks, [](const Stock& stock) {
    return !stock.is_usable() || stock.size >= 4;
  });
  return 1e-4 + cost::frontier_planning * task.instance->cover_entries() / (are_large ? 3 : 1) *
                    (1 + std::min(limited * limited / 4, 50.0));
}

// Seeded samples depend on this number.
constexpr Skill by_diagram{needs_nothing, [](const Task&) { return 0.01; }, offer_diagram};

}  // namespace
}  // namespace frontier

const Method frontier_method{
    .name = "frontier",
    .count = {needs_nothing, frontier::planning_seconds, frontier::offer},
    .samples = frontier::by_diagram,
    .odds = {needs_nothing, frontier::by_diagram.planning_seconds, frontier::offer_odds},
    .diagram = frontier::by_diagram,
    .takes_orders = true};

}  // namespace tilecount
