#include "arguments.hpp"
#include "commands.hpp"
#include "io/contest_input.hpp"
#include "report.hpp"
#include "runtime/fail.hpp"
#include "terminal.hpp"

namespace tilecount::app {
namespace {

Count solve_contest(Invocation request, Options options) {
  const std::string& name = request.contest;
  request.board = "-";
  if (name == "domino-tiling") return count(tiling_problem(request), options);
  options.modulus = 1'000'000'007;
  const auto input = [] { return Text(read_file("-"), source_name("-")); };
  if (name == "counting-tilings") {
    return count(TilingProblem{parse_counting_tilings(input())}, options);
  }
  if (name == "filling-the-grid")
    return count(FillingProblem{parse_filling_the_grid(input())}, options);
  bad_input("unknown contest '{}'; use domino-tiling, counting-tilings or filling-the-grid", name);
}

}  // namespace

Status run_contest(const Invocation& request) {
  const Options options = options_of(request);
  const Count result = solve_contest(request, options);
  tell(result);
  return answer(request, report(result, options, false));
}

}  // namespace tilecount::app
