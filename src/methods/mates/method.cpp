// Lines on any graph, by a sweep over the states that occur. schedule.cpp puts the edges in order,
// machine.cpp has the states and their moves, and sweep.cpp adds up the counts.

#include "methods/method.hpp"

#include "checkpoint/order.hpp"
#include "methods/mates/sweep.hpp"
#include "methods/tiling_diagram.hpp"
#include "runtime/costs.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace mates {
namespace {

Schedule best_schedule(const Task& task, Resources& resources) {
  const Cover& graph = *task.cover(resources);
  std::optional<Schedule> best;
  task.for_each_order(graph, [&](const SweepOrder& order) {
    resources.poll();
    Schedule schedule(*task.instance->lines(), graph, order);
    if (!best || schedule.states_in_all < 0.99 * best->states_in_all) best = std::move(schedule);
  });
  return std::move(best).value();
}

double limbs_of_a_count(const Task& task, const Cover& graph) {
  const double bits = 1 + std::ranges::max(graph.weights, {}, &Weight::bits).bits();
  return task.modulus ? 1 : 1 + bits * static_cast<double>(graph.cells) / 128;
}

Plan plan_of(const Schedule& schedule, double seconds_per_state, double bytes) {
  return {.why = fmt::format("a sweep over what is joined to what, in about {:.2g} states",
                             schedule.peak_states),
          .order = schedule.order_name,
          .width = schedule.width,
          .seconds = seconds_per_state * schedule.states_in_all +
                     cost::line_step * static_cast<double>(schedule.steps.size()),
          .bytes = bytes};
}

// Absent unless the middle of a large board is already beyond any machine.
std::optional<Offer> offer_on_excerpt(const Task& task, Context& context,
                                      decltype(Skill::offer) offer) {
  constexpr double beyond_any_machine = 1e20;
  const std::optional<Task> excerpt = task.excerpt();
  const Plan plan = excerpt ? offer(*excerpt, context).value().plan : Plan();
  return plan.bytes > beyond_any_machine ? std::optional(Offer{plan}) : std::nullopt;
}

Counts sweep(const Task& task, const LineMachine& machine, Context& context) {
  const Schedule& schedule = machine.schedule();
  const std::int64_t degree = task.instance->lines()->edge_degree();
  LineSweep sweep(machine, {machine, degree}, task.modulus, task.keeps_best, degree, context);
  Resumable resumable(context);
  sweep.resume(resumable);
  const auto share = [&](std::size_t step) {
    return schedule.steps[step].states / schedule.states_in_all;
  };
  for (std::size_t step = 0; step < sweep.position(); ++step) context.skip(share(step));
  while (!sweep.is_done()) {
    sweep.step(share(sweep.position()));
    if (sweep.is_done() || !resumable.any_wants_pause()) continue;
    resumable.pause([&] {
      remember_order(schedule.order_name, context);
      return sweep.save(resumable);
    });
  }
  return sweep.finish();
}

std::optional<Offer> offer(const Task& task, Context& context) {
  if (std::optional<Offer> refusal = offer_on_excerpt(task, context, offer)) return refusal;
  const auto schedule = std::make_shared<const Schedule>(best_schedule(task, context));
  const Cover& graph = *task.cover(context);
  const double degrees =
      task.is_tallied() && !task.keeps_best ? 1 + static_cast<double>(graph.cells) / 8 : 1;
  const double words = 1 + schedule->width / 12.0 + limbs_of_a_count(task, graph);
  const double entry_bytes = 12 * words * degrees / context.ranks();
  Plan plan = plan_of(
      *schedule,
      degrees * (cost::line_state + cost::line_word * words) / context.threads() / context.ranks(),
      entry_bytes * schedule->peak_states);
  context.plan_to_spill(plan, 2 * entry_bytes * schedule->states_in_all);
  const auto run = [=](Context& running) {
    const LineMachine machine(*task.instance->lines(), task.cover(running), *schedule, running);
    Counts counts;
    if (running.team().fits_in_memory([&] { counts = sweep(task, machine, running); }))
      return counts;
    past_limit("the job outgrew the memory limit of {}; more --memory would help{}",
               format_bytes(static_cast<double>(running.memory())),
               running.has_folder() ? "" : ", or --checkpoint DIR, to spill the rest there");
  };
  return Offer{.plan = plan,
               .run = run,
               .overestimate = sweep_overestimate,
               .saves_progress = true,
               .can_spill = true};
}

std::optional<Offer> offer_diagram(const Task& task, Context& context) {
  if (std::optional<Offer> refusal = offer_on_excerpt(task, context, offer_diagram)) return refusal;
  const auto schedule = std::make_shared<const Schedule>(best_schedule(task, context));
  const double limbs = limbs_of_a_count(task, *task.cover(context));
  const auto build = [schedule, &task, &context] {
    LineMachine machine(*task.instance->lines(), task.cover(context), *schedule, context);
    auto all = std::make_shared<TilingDiagram>(task, context);
    for (const LineMachine::Label& label : machine.labels())
      all->add_label(machine.edges_of(label), machine.weight_of_gaps(label));
    all->root = all->diagram.add_paths(machine);
    return all;
  };
  return offer_from_diagram(plan_of(*schedule, cost::line_node + cost::line_word * limbs,
                                    (30 + 8 * limbs) * schedule->states_in_all),
                            build, task, context);
}

double planning_seconds(const Task& task) {
  return cost::line_planning * task.instance->cover_entries();
}

constexpr Skill by_diagram{needs_nothing, planning_seconds, offer_diagram};

}  // namespace
}  // namespace mates

const Method mates_method{.name = "mates",
                          .count = {needs_nothing, mates::planning_seconds, mates::offer},
                          .samples = mates::by_diagram,
                          .odds = mates::by_diagram,
                          .diagram = mates::by_diagram,
                          .takes_orders = true,
                          .ways = Method::Ways::lines};

}  // namespace tilecount
