// The list of methods, and which of them can answer a question.

#include "plan/chooser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr std::array all_methods{
    &formula_method, &determinant_method, &pfaffian_method, &profile_method,      &ranked_method,
    &strip_method,   &search_method,      &frontier_method, &backtracking_method, &kirchhoff_method,
    &motzkin_method, &mates_method,       &shortest_method};

std::string_view lack_of(const Method& method, Question question, const Task& task) {
  const Skill& skill = method.*question;
  const bool has_lines = task.instance->lines() != nullptr;
  if (method.ways == (has_lines ? Method::Ways::tilings : Method::Ways::lines))
    return has_lines ? "tiles, not --lines" : "--lines";
  if (skill.offer == nullptr) return "another question, such as a count";
  if (!task.order.empty() && !method.takes_orders) return "to go without --order";
  return skill.needs(task);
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

}  // namespace tilecount
