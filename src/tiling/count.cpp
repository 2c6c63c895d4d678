#include "tiling/count.hpp"

#include <fmt/core.h>

#include "model/describe.hpp"
#include "runtime/fail.hpp"
#include "tiling/check.hpp"
#include "tiling/obstacles.hpp"
#include "tiling/plan.hpp"

namespace tilecount {
namespace {

Counts run(const TilingProblem& problem, const Task& task, const Options& options,
           Provenance& provenance, Context& context) {
  const Strategy strategy = plan_task(task, {options.method}, context);
  Counts counts = strategy.run(context);
  provenance.method = strategy.summary().method;
  const bool all_zero = std::ranges::all_of(counts, [](const Integer& n) { return n == 0; });
  if (!strategy.why_none.empty() || (all_zero && !options.modulus)) {
    provenance.notes = notes_on_none(problem, *task.pieces, strategy.why_none);
  }
  if (options.check) provenance.checked_by = check_count(task, strategy, counts, context);
  return counts;
}

Task task_by(const TilingProblem& problem, std::string_view tile, const Options& options) {
  Task task = task_of(problem, options.modulus);
  task.by = find_piece(*task.pieces, tile);
  return task;
}

std::size_t most_copies(const Task& task) {
  constexpr unsigned most_lines = 10'000'000;
  const Piece& piece = (*task.pieces)[*task.by];
  Integer most = task.board.area() / piece.size();
  if (piece.copies.most) most = std::min(most, to_integer(*piece.copies.most));
  if (most > most_lines) {
    past_limit(
        "--by would give {} lines, past the limit of {}; a limit on copies, like {}:0-9, "
        "would help",
        Integer(most + 1).get_str(), most_lines, piece.name());
  }
  return most.get_ui();
}

}  // namespace

Count count(const TilingProblem& problem, const Options& options) {
  Context context(options);
  return count(problem, options, context);
}

CountsByCopies count_by(const TilingProblem& problem, std::string_view tile,
                        const Options& options) {
  Context context(options);
  return count_by(problem, tile, options, context);
}

Count count(const TilingProblem& problem, const Options& options, Context& context) {
  Count result;
  result.value =
      std::move(run(problem, task_of(problem, options.modulus), options, result, context).front());
  return result;
}

CountsByCopies count_by(const TilingProblem& problem, std::string_view tile, const Options& options,
                        Context& context) {
  const Task task = task_by(problem, tile, options);
  const std::size_t most = most_copies(task);
  CountsByCopies result;
  result.values = run(problem, task, options, result, context);
  result.values.resize(most + 1);
  return result;
}

Plan explain(const TilingProblem& problem, const Options& options) {
  Context context(options);
  return plan_task(task_of(problem, options.modulus), {options.method}, context).summary();
}

Plan explain_by(const TilingProblem& problem, std::string_view tile, const Options& options) {
  Context context(options);
  const Task task = task_by(problem, tile, options);
  most_copies(task);
  return plan_task(task, {options.method}, context).summary();
}

}  // namespace tilecount
