// The broken-profile DP over reachable states only, for any cover. route.cpp lays out the keys,
// stage.cpp cuts the sweep into stages of a few cells, move_table.cpp works out each stage's moves
// and drops dead states, and worker.cpp adds up the counts.

#include "tiling/method.hpp"

#include <algorithm>
#include <cmath>

#include "tiling/frontier/estimate.hpp"
#include "tiling/frontier/sweep.hpp"

namespace tilecount {
namespace frontier {
namespace {

// Forecasts improve as a sweep goes on. One that turns out far worse than a rival is given up.
Counts race(std::vector<Forecast> forecasts, Modulus modulus, Context& context) {
  constexpr double patience = 4;
  while (true) {
    Forecast& leader = forecasts.front();
    const double rival = forecasts.size() > 1 ? forecasts[1].work() : HUGE_VAL;
    context.restart_stage();
    Sweep sweep(leader.route(), modulus, context);
    while (!sweep.is_done() && leader.work(sweep.cells_done()) <= patience * rival) {
      leader.step(sweep, 1);
    }
    if (sweep.is_done()) return sweep.finish();
    std::ranges::stable_sort(forecasts, {}, [](const Forecast& each) { return each.work(); });
  }
}

Offer offer(const Task& task, Context& context) {
  if (const std::optional<Task> sample = task.sample()) {
    constexpr double beyond_any_machine = 1e16;
    const Plan plan = compare_routes(*sample, context).forecasts.front().plan(context.threads());
    if (plan.bytes > beyond_any_machine) return {plan};
  }
  Choice choice = compare_routes(task, context);
  Offer offer{.plan = choice.forecasts.front().plan(context.threads()), .doubt = 8};
  if (choice.counts) offer.plan.seconds = 0;
  offer.run = [choice = std::move(choice), modulus = task.modulus](Context& running) {
    return choice.counts ? *choice.counts : race(choice.forecasts, modulus, running);
  };
  return offer;
}

}  // namespace
}  // namespace frontier

const Method frontier_method{"frontier", [](const Task&) { return std::string_view(); },
                             [](const Task& task) { return 1e-4 + 3e-7 * task.cover_entries(); },
                             frontier::offer};

}  // namespace tilecount
