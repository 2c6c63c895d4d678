#include "jobs/count.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checkpoint/resumable.hpp"
#include "jobs/identity.hpp"
#include "lattice/directions.hpp"
#include "model/obstacles.hpp"
#include "model/pieces.hpp"
#include "model/problem.hpp"
#include "plan/check.hpp"
#include "plan/plan.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

Counts run(const TilingProblem& problem, const Task& task, const Options& options,
           Provenance& provenance, Context& context) {
  const Strategy strategy = plan_task(task, {options.method}, context);
  Counts counts = strategy.run(context);
  provenance.method = strategy.summary().method;
  const bool all_zero = std::ranges::all_of(counts, [](const Integer& n) { return n == 0; });
  if (!strategy.why_none.empty() || (all_zero && !options.modulus)) {
    provenance.notes = notes_on_none(problem, strategy.why_none);
  }
  if (options.check) provenance.checked_by = check_count(task, strategy, counts, context);
  return counts;
}

Task task_for(const TilingProblem& problem, const Options& options) {
  Task task = task_of(problem, options.modulus);
  task.order = options.order;
  std::vector<std::string_view> names =
      task.instance->is_on_a_grid() ? all_directions() : task.instance->order_names();
  names.push_back(outwards_name);
  if (task.order.empty() || std::ranges::count(names, task.order) > 0) return task;
  bad_input("there is no order '{}'; the orders are '{}'", task.order, fmt::join(names, "', '"));
}

Task task_by(const TilingProblem& problem, std::string_view tile, const Options& options) {
  Task task = task_for(problem, options);
  if (problem.board.exact_cover() != nullptr)
    bad_input("--by is for tiles, and an exact cover has none");
  task.by = find_piece(pieces_of(problem), tile);
  return task;
}

std::size_t most_copies(const Task& task) {
  constexpr unsigned most_lines = 10'000'000;
  const Stock& piece = task.instance->stocks[*task.by];
  Integer most = task.instance->area / piece.size;
  if (piece.copies.most) most = std::min(most, to_integer(*piece.copies.most));
  if (most > most_lines) {
    past_limit(
        "--by would give {} lines, past the limit of {}; a limit on copies, like {}:0-9, "
        "would help",
        Integer(most + 1).get_str(), most_lines, piece.name);
  }
  return most.get_ui();
}

}  // namespace

Count count(const TilingProblem& problem, const Options& options) {
  Context context(options, Context::Call::long_running);
  Count result;
  with_checkpoint(
      context, [&] { return identity_of(problem, task_for(problem, options)); },
      [&] { result = count(problem, options, context); });
  return result;
}

CountsByCopies count_by(const TilingProblem& problem, std::string_view tile,
                        const Options& options) {
  Context context(options, Context::Call::long_running);
  CountsByCopies result;
  with_checkpoint(
      context, [&] { return identity_of(problem, task_by(problem, tile, options)); },
      [&] { result = count_by(problem, tile, options, context); });
  return result;
}

Count count(const TilingProblem& problem, const Options& options, Context& context) {
  Count result;
  result.value =
      std::move(run(problem, task_for(problem, options), options, result, context).front());
  return result;
}

CountsByCopies count_by(const TilingProblem& problem, std::string_view tile, const Options& options,
                        Context& context) {
  const Task task = task_by(problem, tile, options);
  const std::size_t most = most_copies(task);
  constexpr std::size_t bytes_per_line = 80;
  Booking lines(context);
  lines.set(bytes_per_line * most);
  CountsByCopies result;
  result.values = run(problem, task, options, result, context);
  result.values.resize(most + 1);
  return result;
}

Plan explain(const TilingProblem& problem, const Options& options) {
  Context context(options, Context::Call::long_running);
  return plan_task(task_for(problem, options), {options.method}, context).summary();
}

Plan explain_by(const TilingProblem& problem, std::string_view tile, const Options& options) {
  Context context(options, Context::Call::long_running);
  const Task task = task_by(problem, tile, options);
  most_copies(task);
  return plan_task(task, {options.method}, context).summary();
}

}  // namespace tilecount
