#include "arguments.hpp"
#include "commands.hpp"
#include "report.hpp"
#include "terminal.hpp"
#include "ways_report.hpp"

namespace tilecount::app {
namespace {

// `subject` is what the table and the picture are of: the board, or the grid with its clues.
template <class Problem, class Subject>
Status show_odds(const Invocation& request, const Problem& problem, const Subject& subject,
                 const Board& board, const Options& options) {
  show_trace(request, problem);
  const Odds result = odds(problem, request.exact ? Precision::exact : Precision::rounded, options);
  tell(result);
  if (!result.has_ways) return Status::no_way;
  if (const auto format = image_format(request))
    return save_picture(request, draw(subject, result, *format));
  return answer(request, request.json ? json_line(board, result) : odds_table(subject, result));
}

}  // namespace

Status run_odds(const Invocation& request) {
  const Options options = options_of(request);
  if (is_about_clues(request)) {
    const FillingProblem problem = read_puzzle(request);
    if (request.explain) return answer(request, report(explain(problem, options), request.json));
    return show_odds(request, problem, problem, Board(), options);
  }
  const TilingProblem problem = tiling_problem(request);
  if (request.explain) return answer(request, report(explain_odds(problem, options), request.json));
  return show_odds(request, problem, problem.board, problem.board, options);
}

}  // namespace tilecount::app
