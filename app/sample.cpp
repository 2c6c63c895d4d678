#include <random>

#include "commands.hpp"
#include "gallery.hpp"
#include "io/numbers.hpp"
#include "report.hpp"

namespace tilecount::app {
namespace {

Plan plan_of(const TilingProblem& problem, const Options& options) {
  return explain_sample(problem, options);
}
Plan plan_of(const FillingProblem& problem, const Options& options) {
  return explain(problem, options);
}

template <class Problem>
Status show_samples(const Invocation& request, const Problem& problem, const Options& options) {
  if (request.explain) return answer(request, report(plan_of(problem, options), request.json));
  const Draws draws{parse_number(request.samples.value_or("1"), "-n"),
                    request.seed ? parse_number(*request.seed, "--seed") : std::random_device()()};
  if (draws.count == 0) bad_input("-n must be at least 1");
  show_trace(request, problem);
  Gallery gallery(request, problem);
  tell(sample(
      problem, draws, [&](const auto& way) { gallery.add(way); }, options));
  if (gallery.is_empty()) return Status::no_way;
  gallery.finish();
  if (!request.seed && !request.quiet)
    tell(fmt::format("--seed {} draws the same again", draws.seed));
  return Status::answered;
}

}  // namespace

Status run_sample(const Invocation& request) {
  const Options options = options_of(request);
  return is_about_clues(request) ? show_samples(request, read_puzzle(request), options)
                                 : show_samples(request, tiling_problem(request), options);
}

}  // namespace tilecount::app
