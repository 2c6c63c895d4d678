#include "jobs/contest.hpp"

#include "io/contest_input.hpp"
#include "jobs/answer.hpp"
#include "runtime/fail.hpp"

namespace tilecount {

SharedProblem read_contest(const std::string& name, Request request, Options& options) {
  if (name == "domino-tiling") {
    request.board = "-";
    return problem_of(request);
  }
  options.modulus = 1'000'000'007;
  const auto input = [&] { return Text(request.read("-"), source_name("-")); };
  if (name == "counting-tilings")
    return std::make_shared<Problem>(TilingProblem{parse_counting_tilings(input())});
  if (name == "filling-the-grid")
    return std::make_shared<Problem>(ClueGrid{FillingProblem{parse_filling_the_grid(input())}});
  bad_input("unknown contest '{}'; use domino-tiling, counting-tilings or filling-the-grid", name);
}

}  // namespace tilecount
