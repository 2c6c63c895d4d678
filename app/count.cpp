#include "arguments.hpp"
#include "commands.hpp"
#include "report.hpp"
#include "terminal.hpp"

namespace tilecount::app {
namespace {

template <class Problem>
void count_or_explain(const Problem& problem, const Request& request, const Options& options) {
  if (request.explain) return answer(request, report(explain(problem, options), request.json));
  const Count result = count(problem, options);
  tell(result);
  answer(request, report(result, options, request.json));
}

void count_by_copies(const TilingProblem& problem, const Request& request, const Options& options) {
  if (request.explain) {
    return answer(request, report(explain_by(problem, *request.by, options), request.json));
  }
  const CountsByCopies result = count_by(problem, *request.by, options);
  tell(result);
  answer(request, report(result, options, request.json));
}

}  // namespace

void run_count(const Request& request) {
  const Options options = options_of(request);
  if (asks_for_clues(request)) {
    count_or_explain(leading_clues(request), request, options);
  } else if (request.by) {
    count_by_copies(tiling_problem(request), request, options);
  } else {
    count_or_explain(tiling_problem(request), request, options);
  }
}

}  // namespace tilecount::app
