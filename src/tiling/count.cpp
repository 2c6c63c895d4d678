#include "tilecount/count.hpp"

#include <fmt/core.h>

#include "model/describe.hpp"
#include "tiling/check.hpp"
#include "tiling/plan.hpp"

namespace tilecount {
namespace {

Task task_of(const TilingProblem& problem, const Options& options) {
  return {problem.board, std::make_shared<const Pieces>(pieces_of(problem)), options.modulus};
}

}  // namespace

Count count(const TilingProblem& problem, const Options& options) {
  Context context(options);
  const Task task = task_of(problem, options);
  const Strategy strategy = plan_task(task, {options.method}, context);
  Count result;
  result.value = strategy.run(context);
  result.method = strategy.summary().method;
  if (!strategy.why_none.empty()) {
    result.notes.push_back(fmt::format("the {} board has no tiling: {}",
                                       describe(problem.board.extent()), strategy.why_none));
  }
  if (options.check) result.checked_by = check_count(task, strategy, result.value, context);
  return result;
}

Plan explain(const TilingProblem& problem, const Options& options) {
  Context context(options);
  return plan_task(task_of(problem, options), {options.method}, context).summary();
}

}  // namespace tilecount
