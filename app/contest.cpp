#include "contest.hpp"

#include "io/contest_input.hpp"
#include "jobs/answer.hpp"
#include "runtime/fail.hpp"
#include "terminal.hpp"

namespace tilecount::app {

SharedProblem read_contest(const std::string& name, Options& options) {
  if (name == "domino-tiling") {
    Request picture;
    picture.board = "-";
    picture.on_note = [](const std::string& note) { tell(note); };
    return problem_of(picture);
  }
  options.modulus = 1'000'000'007;
  const auto input = [] { return Text(read_file("-"), source_name("-")); };
  if (name == "counting-tilings")
    return std::make_shared<Problem>(TilingProblem{parse_counting_tilings(input())});
  if (name == "filling-the-grid")
    return std::make_shared<Problem>(ClueGrid{FillingProblem{parse_filling_the_grid(input())}});
  bad_input("unknown contest '{}'; use domino-tiling, counting-tilings or filling-the-grid", name);
}

}  // namespace tilecount::app
