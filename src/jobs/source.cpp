// A sequence takes its terms from one count each or, for a strip, from one sweep: that of its
// compiled automata, or the dense one, read off after each slice.

#include "jobs/source.hpp"

#include <algorithm>

#include "checkpoint/resumable.hpp"
#include "model/family.hpp"
#include "model/problem.hpp"
#include "plan/plan.hpp"

namespace tilecount {
namespace {

// The last terms stand for all, as some of them may be 0 for a plain reason.
Offer one_by_one(const Family& family, const Scope& scope, Range range, const Options& options,
                 Context& context) {
  constexpr std::uint64_t terms_to_try = 6;
  const auto terms = static_cast<double>(range.last - range.first) + 1;
  Plan plan{"none", "the last terms are 0 for plain reasons"};
  for (std::uint64_t back = 0; back < terms_to_try && back <= range.last - range.first; ++back) {
    const TilingProblem member = family.member(range.last - back);
    const Task task = task_of(member, Weighing(member, scope), options.modulus);
    const Strategy strategy = plan_task(task, {options.method, {"strip"}}, context);
    if (!strategy.why_none.empty()) continue;
    plan = strategy.summary();
    plan.why += "; each term is counted alone";
    plan.seconds = (plan.seconds + 1e-4) * (why_no_strip(family).empty() ? terms / 2 : 1);
    break;
  }
  return {plan};
}

// The method of a sweep that the checkpoint has begun, unless another is asked for.
std::string sweep_to_resume(const Options& options, const Context& context) {
  const Record* record =
      context.checkpoint() == nullptr ? nullptr : context.checkpoint()->find(source_record);
  const std::string method = record == nullptr ? "" : PacketReader(record->values).text();
  return options.method.empty() || options.method == method ? method : "";
}

}  // namespace

Offer choose_source(const Family& family, const Scope& scope, Task* member, Range range,
                    const Options& options, Context& context) {
  std::optional<Offer> best;
  if (member != nullptr) {
    member->series.range = range;
    const std::string begun = sweep_to_resume(options, context);
    const MethodFilter filter{begun.empty() ? options.method : begun};
    best =
        best_offer(&Method::terms, *member, methods_for(&Method::terms, *member, filter), context);
    constexpr double no_time_to_win = 0.02;
    const bool is_settled = !begun.empty() || options.method == "strip";
    if (best && (is_settled || (options.method.empty() && best->plan.seconds < no_time_to_win)))
      return *best;
  }
  try {
    const bool is_far = range.first / 8 > range.last - range.first;
    if (!best || is_far ||
        member->series.length_at(range.last) / 4 < member->instance->slices()->breadth() ||
        member->domino_board() != nullptr || !context.affords(best->plan)) {
      Offer alone = one_by_one(family, scope, range, options, context);
      if (!best || context.prefers(alone.plan, best->plan)) best = std::move(alone);
    }
  } catch (const Error& error) {
    // The early terms are worth having even where the last are out of reach.
    if (error.kind() != Error::Kind::limit) throw;
    context.poll();
  }
  constexpr double stepping_worth_a_leap = 1;
  const bool leaps = member != nullptr && !member->is_tallied() && options.method.empty() &&
                     member->series.length_at(range.last) / 1000 > range.last - range.first;
  if (!best || (leaps && best->plan.seconds > stepping_worth_a_leap)) {
    return {{options.method.empty() ? "the quickest for each term" : options.method,
             "each term is counted alone"}};
  }
  return *best;
}

}  // namespace tilecount
