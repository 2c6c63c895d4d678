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
Offer offer_to_count(Task task, const MethodFilter& filter, Context& context) {
  Methods methods = require_methods(&Method::count, task, filter);
  const SavedTask saved(task, context);
  if (std::optional<Offer> finished = saved.finished_by(methods, task.order)) return *finished;
  if (const Method* begun = saved.begun_by(methods)) {
    methods = {begun};
    if (task.order.empty()) task.order = saved.order_of(*begun);
  }
  std::optional<Offer> offer = best_offer(&Method::count, task, methods, context);
  if (!offer) fault("no method made an offer; please report this");
  offer->task_name = saved.name();
  return std::move(*offer);
}

// One term, or the reason why it is 0.
Strategy plan_product(const Task& task, const MethodFilter& filter, Context& context) {
  const std::shared_ptr<const Slices> slices = task.instance->slices();
  const bool is_very_long = slices && slices->is_very_long();
  std::vector<InstancePart> parts;
  if (!is_very_long && !task.by) parts = task.instance->parts();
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
  Term term;
  for (const InstancePart& part : parts) {
    context.poll();
    Offer offer = offer_to_count(part.instance == task.instance ? task : task.on(part.instance),
                                 filter, context);
    if (!offer.why_none.empty()) return none(part, offer.why_none);
    term.factors.push_back({std::move(offer), part.copies});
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
  std::uint64_t certain_copies = 0;
  if (task.by && std::ranges::count_if(instance.stocks, &Stock::is_usable) == 1) {
    const Stock& stock = instance.stocks[*task.by];
    if (stock.is_usable()) certain_copies = Integer(instance.area / stock.size).get_ui();
    plain.by.reset();
  }
  // A wrong method is an error even where no method is needed.
  if (!filter.only.empty()) require_methods(&Method::count, plain, filter);
  if (const std::optional<std::string> obstacle = instance.obstacle()) {
    return {{}, {task.modulus}, *obstacle};
  }
  if (instance.area == 0) return {{Term{}}, {task.modulus}};
  Strategy strategy = task.up_to_symmetry
                          ? plan_orbits(plain, instance.fixed_tilings(task.by), filter, context)
                          : plan_product(plain, filter, context);
  strategy.certain_copies = certain_copies;
  return strategy;
}

}  // namespace tilecount
