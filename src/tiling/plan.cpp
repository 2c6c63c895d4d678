// The planner: answer at once where the area or colours allow no tiling, split the board into
// parts, and give each part to the method that expects to be quickest.

#include "tiling/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <exception>
#include <optional>

#include "model/describe.hpp"
#include "model/parts.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"
#include "tiling/obstacles.hpp"

namespace tilecount {
namespace {

// Those that are quickest to plan come first.
constexpr std::array ladder{&formula_method, &determinant_method, &profile_method};

std::vector<const Method*> candidates(const Task& task, const MethodFilter& filter) {
  std::vector<const Method*> chosen;
  std::vector<std::string_view> applicable;
  std::string complaint = filter.only.empty() ? "no other method applies"
                                              : fmt::format("there is no method '{}'", filter.only);
  for (const Method* method : ladder) {
    const std::string_view needs = method->needs(task);
    const bool is_named = method->name == filter.only;
    if (is_named) complaint = fmt::format("the {} method needs {}", method->name, needs);
    if (!needs.empty()) continue;
    applicable.push_back(method->name);
    if (is_named || (filter.only.empty() && !filter.excluded.contains(std::string(method->name)))) {
      chosen.push_back(method);
    }
  }
  if (chosen.empty()) bad_input("{}; here you can use {}", complaint, fmt::join(applicable, ", "));
  return chosen;
}

Offer best_offer(const Task& task, const MethodFilter& filter, Context& context) {
  std::optional<Offer> best;
  std::vector<std::string> rivals;
  std::exception_ptr first_refusal;
  const double cells = task.board.area().get_d();
  for (const Method* method : candidates(task, filter)) {
    constexpr double planning_share = 0.05;
    if (best && context.affords(best->plan) &&
        method->planning_seconds_per_cell * cells > planning_share * best->plan.seconds) {
      continue;
    }
    try {
      Offer offer = method->offer(task, context);
      offer.plan.method = method->name;
      if (!offer.why_none.empty()) return offer;
      if (best && context.prefers(offer.plan, best->plan)) std::swap(offer, *best);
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

// Limits on copies and disconnected tiles tie the parts of a board together.
bool may_split(const Task& task) {
  const Board& board = task.board;
  return board.wrap() == Wrap::none && !board.is_full() && !board.aztec_order() &&
         board.area() <= Board::most_listed_cells && !any_limited(*task.pieces) &&
         all_connected(*task.pieces);
}

}  // namespace

Strategy plan_task(const Task& task, const MethodFilter& filter, Context& context) {
  Strategy strategy{{}, task.modulus};
  if (!filter.only.empty()) candidates(task, filter);  // a wrong method is an error on any board
  if (const std::optional<std::string> obstacle = find_obstacle(task.board, *task.pieces)) {
    strategy.why_none = *obstacle;
    return strategy;
  }
  if (task.board.area() == 0) return strategy;

  const std::vector<Part> parts =
      may_split(task) ? split_into_parts(task.board) : std::vector<Part>{{task.board, {}}};
  const bool is_whole = parts.size() == 1 && parts.front().copies == 1;
  const auto none = [&](const Part& part, const std::string& why) {
    return Strategy{{},
                    task.modulus,
                    is_whole ? why
                             : fmt::format("the part at {} is cut off from the rest, and {}",
                                           describe(part.first, task.board), why)};
  };
  for (const Part& part : parts) {
    if (const auto obstacle = find_obstacle(part.board, *task.pieces)) return none(part, *obstacle);
  }
  for (const Part& part : parts) {
    context.poll();
    Offer offer = best_offer(task.on(part.board), filter, context);
    if (!offer.why_none.empty()) return none(part, offer.why_none);
    strategy.factors.push_back({std::move(offer), part.copies});
  }
  return strategy;
}

Plan Strategy::summary() const {
  if (!why_none.empty()) return {"none", "there is no tiling: " + why_none};
  if (factors.empty()) return {"none", "a board with no cells has one tiling"};
  Plan plan = std::ranges::max_element(factors, {}, [](const Factor& factor) {
                return factor.offer.plan.seconds;
              })->offer.plan;
  plan.seconds = 0;
  std::uint64_t parts = 0;
  for (const Factor& factor : factors) {
    plan.seconds += factor.offer.plan.seconds;
    plan.bytes = std::max(plan.bytes, factor.offer.plan.bytes);
    parts += factor.copies;
  }
  if (parts > 1) plan.why += fmt::format("; this is the dearest of {} parts, counted apart", parts);
  return plan;
}

bool Strategy::is_affordable(const Context& context) const {
  return context.affords(summary()) &&
         std::ranges::all_of(factors, [](const Factor& f) { return f.offer.run != nullptr; });
}

Integer Strategy::run(Context& context) const {
  if (!why_none.empty()) return 0;
  const Plan whole = summary();
  const std::string_view advice = modulus ? "a narrower board" : "a narrower board, or --mod";
  for (const Factor& factor : factors) context.require_affordable(factor.offer.plan, advice);
  context.require_affordable(whole, advice);
  if (!is_affordable(context)) past_limit("the job is beyond any machine; {} would help", advice);

  std::vector<Integer> counts;
  double done = 0;
  for (const auto& [offer, copies] : factors) {
    const double share = offer.plan.seconds / std::max(whole.seconds, 1e-12);
    context.begin_stage(offer.plan.method, done, done + share);
    done += share;
    counts.push_back(power(offer.run(context), copies, modulus));
  }
  return product(std::move(counts), modulus);
}

}  // namespace tilecount
