// The planner: answer at once where the area or colours allow no tiling, split the board into
// parts, and give each part to the method that expects to be quickest. A count up to symmetry is
// the mean, over the symmetries, of the tilings that each one fixes (Burnside's lemma).

#include "plan/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <exception>
#include <optional>

#include "plan/saved_counts.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

constexpr std::array ladder{&formula_method, &determinant_method, &profile_method,
                            &strip_method,   &search_method,      &frontier_method};

// Those that are quickest to plan come first.
std::vector<const Method*> candidates(const Task& task, const MethodFilter& filter) {
  std::vector<const Method*> chosen;
  std::vector<std::string_view> applicable;
  std::string complaint = filter.only.empty() ? "no other method applies"
                                              : fmt::format("there is no method '{}'", filter.only);
  for (const Method* method : ladder) {
    const bool has_orders = method == &profile_method || method == &frontier_method;
    const std::string_view needs =
        task.order.empty() || has_orders ? method->needs(task) : "to go without --order";
    const bool is_named = method->name == filter.only;
    if (is_named) complaint = fmt::format("the {} method needs {}", method->name, needs);
    if (!needs.empty()) continue;
    applicable.push_back(method->name);
    if (is_named || (filter.only.empty() && !filter.excluded.contains(std::string(method->name)))) {
      chosen.push_back(method);
    }
  }
  if (chosen.empty()) bad_input("{}; here you can use {}", complaint, fmt::join(applicable, ", "));
  std::ranges::stable_sort(chosen, {},
                           [&](const Method* method) { return method->planning_seconds(task); });
  return chosen;
}

bool is_better(const Offer& offer, const Offer& rival, const Context& context) {
  const bool is_affordable = offer.run && context.affords(offer.plan, offer.doubt);
  if (is_affordable != (rival.run && context.affords(rival.plan, rival.doubt)))
    return is_affordable;
  return offer.plan.seconds < rival.plan.seconds;
}

Offer best_offer(Task task, const MethodFilter& filter, Context& context) {
  std::optional<Offer> best;
  std::vector<std::string> rivals;
  std::exception_ptr first_refusal;
  std::vector<const Method*> methods = candidates(task, filter);
  const SavedTask saved(task, context);
  if (std::optional<Offer> finished = saved.finished_by(methods, task.order)) return *finished;
  if (const Method* begun = saved.begun_by(methods)) {
    methods = {begun};
    if (task.order.empty()) task.order = saved.order_of(*begun);
  }
  for (const Method* method : methods) {
    constexpr double planning_share = 0.1;
    if (best && context.affords(best->plan)) task.time_to_beat = best->plan.seconds;
    if (method->planning_seconds(task) > planning_share * task.time_to_beat) continue;
    try {
      Offer offer = method->offer(task, context);
      offer.plan.method = method->name;
      offer.task_name = saved.name();
      if (!offer.why_none.empty()) return offer;
      if (best && is_better(offer, *best, context)) std::swap(offer, *best);
      if (!best) {
        best = std::move(offer);
      } else {
        rivals.push_back(
            fmt::format("{} would take {}", offer.plan.method, format_seconds(offer.plan.seconds)));
      }
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      context.poll();  // the limit may have been that of time
      if (!first_refusal) first_refusal = std::current_exception();
    }
  }
  if (!best) std::rethrow_exception(first_refusal);
  if (!rivals.empty()) best->plan.why += fmt::format(" ({})", fmt::join(rivals, "; "));
  return std::move(*best);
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
    Offer offer =
        best_offer(part.instance == task.instance ? task : task.on(part.instance), filter, context);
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
    const auto applies = [&](const Method* method) {
      return method->name == filter.only && method->needs(task).empty();
    };
    const MethodFilter chosen{std::ranges::any_of(ladder, applies) ? filter.only : ""};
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
  if (!filter.only.empty()) candidates(plain, filter);  // a wrong method is an error on any board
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
