#include "jobs/result.hpp"

namespace tilecount {
namespace {

// A single way may be huge, and is not copied.
template <class Way>
std::span<const Way> side_by_side(std::span<const Result> results, std::vector<Way>& copies) {
  if (results.size() == 1) return {&std::get<Way>(results.front().value), 1};
  for (const Result& result : results) copies.push_back(std::get<Way>(result.value));
  return copies;
}

}  // namespace

std::string draw(std::span<const Result> results, ImageFormat format) {
  const Result& first = results.front();
  const auto* odds = std::get_if<Odds>(&first.value);
  if (const auto* problem = std::get_if<TilingProblem>(first.problem.get())) {
    if (std::vector<Heights> copies; std::holds_alternative<Heights>(first.value))
      return draw(problem->board, side_by_side(results, copies), format);
    std::vector<Tiling> copies;
    return odds != nullptr ? draw(*problem, *odds, format)
                           : draw(*problem, side_by_side(results, copies), format);
  }
  const auto& puzzle = std::get<FillingProblem>(*first.problem);
  if (odds != nullptr) return draw(puzzle, *odds, format);
  std::vector<Filling> copies;
  return draw(puzzle, side_by_side(results, copies),
              first.verdict ? first.verdict->ambiguous : std::vector<Cell>(), format);
}

}  // namespace tilecount
