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

#include "lattice/describe.hpp"
#include "lattice/parts.hpp"
#include "model/obstacles.hpp"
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

bool is_long_strip(const Board& board) {
  const std::optional<Strip> strip = Strip::of(board);
  return strip && strip->length() / 64 > strip->margin() + strip->breadth();
}

// Limits on copies and disconnected tiles tie the parts of a board together.
bool may_split(const Task& task) {
  const Board& board = task.board;
  return board.wrap() == Wrap::none && !board.is_full() && !board.aztec_order() && !task.fixed_by &&
         !is_long_strip(board) && board.area() <= Board::most_listed_cells &&
         !task.counts_copies() && all_connected(*task.pieces);
}

// One term, or the reason why it is 0.
Strategy plan_product(const Task& task, const MethodFilter& filter, Context& context) {
  const std::vector<Part> parts =
      may_split(task) ? split_into_parts(task.board) : std::vector<Part>{{task.board, {}}};
  const bool is_whole = parts.size() == 1 && parts.front().copies == 1;
  const auto none = [&](const Part& part, const std::string& why) {
    return Strategy{{},
                    {task.modulus},
                    is_whole ? why
                             : fmt::format("the part at {} is cut off from the rest, and {}",
                                           describe(part.first, task.board), why)};
  };
  for (const Part& part : parts) {
    if (const auto obstacle = find_obstacle(part.board, *task.pieces)) return none(part, *obstacle);
  }
  if (const auto obstacle =
          is_long_strip(task.board) ? std::nullopt : find_cover_obstacle(task, context))
    return {{}, {task.modulus}, *obstacle};
  Term term;
  for (const Part& part : parts) {
    context.poll();
    const bool is_unchanged = part.board.extent() == task.board.extent() && is_whole;
    Offer offer = best_offer(is_unchanged ? task : task.on(part.board), filter, context);
    if (!offer.why_none.empty()) return none(part, offer.why_none);
    term.factors.push_back({std::move(offer), part.copies});
  }
  return {{std::move(term)}, {task.modulus}};
}

Strategy plan_orbits(const Task& task, const std::vector<Symmetry>& group,
                     const MethodFilter& filter, Context& context) {
  Task each = task;
  const Division division{task.modulus, group.size()};
  each.modulus = division.term_modulus();
  Strategy strategy = plan_product(each, filter, context);
  strategy.division = division;
  if (!strategy.why_none.empty() || !strategy.is_affordable(context)) return strategy;
  for (const auto& [symmetry, size] : conjugacy_classes(group)) {
    if (symmetry.turn == no_turn) continue;
    each.fixed_by = symmetry;
    each.cached_cover = nullptr;
    // In a check, these may have only the same method as before.
    each.turned = task.turned || !filter.excluded.empty();
    // A method that cannot count the symmetric tilings leaves them to one that can.
    const auto applies = [&](const Method* method) {
      return method->name == filter.only && method->needs(each).empty();
    };
    const MethodFilter chosen{std::ranges::any_of(ladder, applies) ? filter.only : ""};
    for (Term& term : plan_product(each, chosen, context).terms) {
      strategy.terms.push_back({std::move(term.factors), size});
    }
  }
  return strategy;
}

}  // namespace

Strategy plan_task(const Task& task, const MethodFilter& filter, Context& context) {
  const Integer area = task.board.area();
  Task plain = task;
  plain.up_to_symmetry = false;
  plain.pieces = std::make_shared<const Pieces>(without_idle_limits(*task.pieces, area));
  std::uint64_t certain_copies = 0;
  if (task.by && std::ranges::count_if(*task.pieces, &Piece::is_usable) == 1) {
    const Piece& piece = (*task.pieces)[*task.by];
    if (piece.is_usable()) certain_copies = Integer(area / piece.size()).get_ui();
    plain.by.reset();
  }
  if (!filter.only.empty()) candidates(plain, filter);  // a wrong method is an error on any board
  if (const std::optional<std::string> obstacle = find_obstacle(task.board, *task.pieces)) {
    return {{}, {task.modulus}, *obstacle};
  }
  if (area == 0) return {{Term{}}, {task.modulus}};
  Strategy strategy =
      task.up_to_symmetry
          ? plan_orbits(plain, symmetries_of(task.board, *task.pieces, task.by), filter, context)
          : plan_product(plain, filter, context);
  strategy.certain_copies = certain_copies;
  return strategy;
}

}  // namespace tilecount
