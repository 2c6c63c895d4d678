// The list of methods, and the choice among them for every question. Methods are asked in the order
// of how long they take to plan, and none is asked whose planning would cost more than a tenth of
// the best estimate so far.

#include "plan/chooser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>

#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

constexpr std::array all_methods{&formula_method,     &determinant_method, &profile_method,
                                 &strip_method,       &search_method,      &frontier_method,
                                 &backtracking_method};

std::string_view lack_of(const Method& method, Question question, const Task& task) {
  const Skill& skill = method.*question;
  if (skill.offer == nullptr) return "another question, such as a count";
  if (!task.order.empty() && !method.takes_orders) return "to go without --order";
  return skill.needs(task);
}

// A seed must give the same tilings everywhere, so their method may not depend on this machine's
// threads or memory.
bool shows_tilings(Question question) {
  return question != &Method::count && question != &Method::terms;
}

bool is_better(const Offer& offer, const Offer& rival, Question question, const Context& context) {
  const auto is_affordable = [&](const Offer& each) {
    return shows_tilings(question) ||
           ((each.run || each.terms.run) && context.affords(each.plan, each.overestimate));
  };
  if (is_affordable(offer) != is_affordable(rival)) return is_affordable(offer);
  return offer.handicap * offer.plan.seconds < rival.handicap * rival.plan.seconds;
}

}  // namespace

Methods methods_for(Question question, const Task& task, const MethodFilter& filter) {
  Methods chosen;
  for (const Method* method : all_methods) {
    const bool passes = filter.only.empty() ? !filter.excluded.contains(std::string(method->name))
                                            : method->name == filter.only;
    if (passes && lack_of(*method, question, task).empty()) chosen.push_back(method);
  }
  std::ranges::stable_sort(
      chosen, {}, [&](const Method* method) { return (method->*question).planning_seconds(task); });
  return chosen;
}

Methods require_methods(Question question, const Task& task, const MethodFilter& filter) {
  Methods chosen = methods_for(question, task, filter);
  if (!chosen.empty()) return chosen;
  std::string complaint = filter.only.empty() ? "no other method applies"
                                              : fmt::format("there is no method '{}'", filter.only);
  std::vector<std::string_view> applicable;
  for (const Method* method : all_methods) {
    const std::string_view lack = lack_of(*method, question, task);
    if (lack.empty()) applicable.push_back(method->name);
    if (method->name == filter.only)
      complaint = fmt::format("the {} method needs {}", method->name, lack);
  }
  bad_input("{}; here you can use {}", complaint, fmt::join(applicable, ", "));
}

std::optional<Offer> best_offer(Question question, const Task& task, const Methods& methods,
                                Context& context) {
  constexpr double planning_share = 0.1;
  std::optional<Offer> best;
  std::vector<std::string> rivals;
  std::exception_ptr first_refusal;
  double time_to_beat = HUGE_VAL;
  for (const Method* method : methods) {
    const Skill& skill = method->*question;
    if (best && (shows_tilings(question) || context.affords(best->plan)))
      time_to_beat = best->plan.seconds;
    if (skill.planning_seconds(task) > planning_share * time_to_beat) continue;
    if (!shows_tilings(question)) task.time_to_beat = time_to_beat;
    std::optional<Offer> offer;
    try {
      offer = skill.offer(task, context);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit || shows_tilings(question)) throw;
      context.poll();  // the limit may have been that of time
      if (!first_refusal) first_refusal = std::current_exception();
    }
    if (!offer) continue;
    offer->plan.method = method->name;
    if (offer->is_final || !offer->why_none.empty()) return offer;
    if (!best || is_better(*offer, *best, question, context)) std::swap(offer, best);
    if (offer)
      rivals.push_back(
          fmt::format("{} would take {}", offer->plan.method, format_seconds(offer->plan.seconds)));
  }
  if (!best && first_refusal) std::rethrow_exception(first_refusal);
  if (best && !rivals.empty()) best->plan.why += fmt::format(" ({})", fmt::join(rivals, "; "));
  return best;
}

}  // namespace tilecount
