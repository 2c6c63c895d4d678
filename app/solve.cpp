#include "commands.hpp"
#include "gallery.hpp"
#include "io/numbers.hpp"

namespace tilecount::app {
namespace {

std::uint64_t most_wanted(const Invocation& request) {
  if (request.all && request.limit) bad_input("give --all or --limit, not both");
  const std::uint64_t most =
      request.all ? ~std::uint64_t{0} : parse_number(request.limit.value_or("1"), "--limit");
  if (most == 0) bad_input("--limit must be at least 1");
  return most;
}

// Returns how many there are, up to `most` or, if that is more, `least_sought`.
template <class Problem>
std::uint64_t show_solutions(Gallery<Problem>& gallery, const Problem& problem, std::uint64_t most,
                             std::uint64_t least_sought, const Options& options) {
  const auto next = solutions(problem, options);
  std::uint64_t found = 0;
  for (; found < std::max(most, least_sought); ++found) {
    const auto way = next();
    if (!way) break;
    if (found < most) gallery.add(*way);
  }
  return found;
}

void explain_none(const Invocation& request, const Board& board, const TilingSolution& none) {
  tell(none);
  if (none.marked.empty()) return;
  constexpr std::uint64_t longest_side_shown = 200;
  if (std::max(board.extent().rows, board.extent().columns) <= longest_side_shown) {
    tell_lines(to_text(board, none.marked));
  } else {
    tell(fmt::format("the first marked cell is at row {}, column {}; --json lists them all",
                     none.marked[0].row + 1, none.marked[0].column + 1));
  }
  if (request.json && !goes_to_file(request)) print(json_line(board, none));
}

Status solve_tiling(const Invocation& request, const Options& options) {
  const TilingProblem problem = tiling_problem(request);
  show_trace(request, problem);
  Gallery gallery(request, problem);
  const std::uint64_t most = most_wanted(request);
  std::uint64_t found = most > 1 || request.unique ? show_solutions(gallery, problem, most,
                                                                    request.unique ? 2 : 0, options)
                                                   : 0;
  if (found == 0) {
    const TilingSolution solution = solve(problem, options);
    if (!solution.tiling) {
      explain_none(request, problem.board, solution);
      return Status::no_way;
    }
    gallery.add(*solution.tiling);
  }
  gallery.finish();
  if (!request.unique) return Status::answered;
  tell(fmt::format("this is {}the only tiling{}", found == 1 ? "" : "not ",
                   problem.up_to_symmetry ? ", up to symmetry" : ""));
  return found == 1 ? Status::answered : Status::no_way;
}

Status solve_filling(const Invocation& request, const Options& options) {
  const FillingProblem problem = read_puzzle(request);
  show_trace(request, problem);
  const std::uint64_t most = most_wanted(request);
  const FillingSolution solution = solve(
      problem, options, request.json || image_format(request) ? Effort::thorough : Effort::brief);
  tell(solution);
  if (!solution.filling) return Status::no_way;
  Gallery gallery(request, problem);
  gallery.verdict = &solution;
  if (most == 1 || solution.unique) {
    gallery.add(*solution.filling);
  } else {
    show_solutions(gallery, problem, most, 0, options);
  }
  gallery.finish();
  tell(verdict_on(solution));
  return request.unique && !solution.unique ? Status::no_way : Status::answered;
}

}  // namespace

Status run_solve(const Invocation& request) {
  const Options options = options_of(request);
  return is_about_clues(request) ? solve_filling(request, options) : solve_tiling(request, options);
}

}  // namespace tilecount::app
