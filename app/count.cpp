#include "arguments.hpp"
#include "commands.hpp"
#include "report.hpp"
#include "terminal.hpp"

namespace tilecount::app {
namespace {

template <class Problem>
Status count_or_explain(const Problem& problem, const Invocation& request, const Options& options) {
  if (request.explain) return answer(request, report(explain(problem, options), request.json));
  show_trace(request, problem);
  const Count result = count(problem, options);
  tell(result);
  return answer(request, report(result, options, request.json));
}

Status count_by_copies(const TilingProblem& problem, const Invocation& request,
                       const Options& options) {
  if (request.explain) {
    return answer(request, report(explain_by(problem, *request.by, options), request.json));
  }
  show_trace(request, problem);
  const CountsByCopies result = count_by(problem, *request.by, options);
  tell(result);
  return answer(request, report(result, options, request.json));
}

}  // namespace

Status run_count(const Invocation& request) {
  const Options options = options_of(request);
  if (is_about_clues(request)) return count_or_explain(read_puzzle(request), request, options);
  const TilingProblem problem = tiling_problem(request);
  return request.by ? count_by_copies(problem, request, options)
                    : count_or_explain(problem, request, options);
}

}  // namespace tilecount::app
