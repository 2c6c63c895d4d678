// The planner: answer at once where the area or colours allow no tiling, split the board into
// parts, and give each part to the method that expects to be quickest. A count up to symmetry is
// the mean, over the symmetries, of the tilings that each one fixes (Burnside's lemma).

#include "plan/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "plan/saved_counts.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

// What a checkpoint has finished or begun goes before any estimate.
Factor plan_factor(Task task, const MethodFilter& filter, Context& context) {
  Methods methods = require_methods(&Method::count, task, filter);
  const SavedTask saved(task, context);
  if (std::optional<Offer> finished = saved.finished_by(methods, task.order)) return {*finished};
  if (const Method* begun = saved.begun_by(methods)) {
    methods = {begun};
    if (task.order.empty()) task.order = saved.order_of(*begun);
  }
  const auto kept = std::make_shared<const Task>(std::move(task));
  const auto race = std::make_shared<Race>(&Method::count, *kept, methods, context);
  if (race->favourite() == nullptr) {
    // A method that cannot count the symmetric tilings leaves them to one that can.
    if (kept->instance->is_quotient() && !filter.only.empty())
      return plan_factor(*kept, {}, context);
    bad_input("the {} method does not apply to {}", methods.front()->name, kept->instance->name());
  }
  Factor factor{*race->favourite()};
  factor.offer.task_name = saved.name();
  // A board may have very many tiny parts, whose rivals would only take up memory.
  if (methods.size() == 1 || kept->instance->area < 25) return factor;
  return {factor.offer, 1, kept, race};
}

// One term, or the reason why it is 0.
Strategy plan_product(Task task, const MethodFilter& filter, Context& context) {
  if (task.instance->has_wires()) task = task.on(task.instance->wired_for(task.order, task.turned));
  const std::shared_ptr<const Slices> slices = task.instance->slices();
  const bool is_very_long = slices && slices->is_very_long();
  std::vector<InstancePart> parts;
  if (!is_very_long && !task.is_tallied()) parts = task.instance->parts();
  if (parts.empty()) parts = {{task.instance}};
  const auto none = [&](const InstancePart& part, const std::string& why) {
    return Strategy{
        {},
        {task.modulus},
        part.place.empty()
            ? why
            : fmt::format("the part at {} is cut off from the rest, and {}", part.place, why)};
  };
  for (const InstancePart& part : parts) {
    if (const auto obstacle = part.instance->obstacle()) return none(part, *obstacle);
  }
  if (const auto obstacle = is_very_long ? std::nullopt : find_cover_obstacle(task, context)) {
    return {{}, {task.modulus}, *obstacle};
  }
  for (const InstancePart& part : parts) {
    if (const auto proof = part.instance->proof_by_colouring()) return none(part, *proof);
  }
  Term term;
  for (const InstancePart& part : parts) {
    context.poll();
    Factor factor = plan_factor(part.instance == task.instance ? task : task.on(part.instance),
                                filter, context);
    if (!factor.offer.why_none.empty()) return none(part, factor.offer.why_none);
    factor.copies = part.copies;
    term.factors.push_back(std::move(factor));
  }
  return {{std::move(term)}, {task.modulus}};
}

Strategy plan_orbits(Task task, const FixedTilings& fixed, const MethodFilter& filter,
                     Context& context) {
  const Division division{task.modulus, fixed.group_order};
  task.modulus = division.term_modulus();
  Strategy strategy = plan_product(task, filter, context);
  strategy.division = division;
  if (!strategy.why_none.empty() || !strategy.is_affordable(context)) return strategy;
  // In a check, the symmetric tilings may have only the same method as before.
  task.turned = task.turned || !filter.excluded.empty();
  for (const auto& [quotient, size] : fixed.classes) {
    task = task.on(quotient->without_idle_limits());
    // A method that cannot count the symmetric tilings leaves them to one that can.
    MethodFilter chosen{filter.only};
    if (methods_for(&Method::count, task, chosen).empty()) chosen.only.clear();
    for (Term& term : plan_product(task, chosen, context).terms) {
      strategy.terms.push_back({std::move(term.factors), size});
    }
  }
  return strategy;
}

}  // namespace

Strategy plan_task(const Task& task, const MethodFilter& filter, Context& context) {
  const Instance& instance = *task.instance;
  Task plain = task.on(instance.without_idle_limits());
  plain.up_to_symmetry = false;
  // A wrong method is an error even where no method is needed.
  if (!filter.only.empty()) require_methods(&Method::count, plain, filter);
  if (const std::optional<std::string> obstacle = instance.obstacle()) {
    return {{}, {task.modulus}, *obstacle};
  }
  if (instance.area == 0) return {{Term{}}, {task.modulus}};
  Strategy strategy = task.up_to_symmetry
                          ? plan_orbits(plain, instance.fixed_tilings(), filter, context)
                          : plan_product(plain, filter, context);
  strategy.keeps_best = task.keeps_best;
  return strategy;
}

}  // namespace tilecount
