#include "jobs/result.hpp"

#include "instance/clues.hpp"
#include "runtime/fail.hpp"
#include "tilecount/puzzle.hpp"

namespace tilecount {
namespace {

// A single way may be huge, and is not copied.
template <class Way>
std::span<const Way> side_by_side(std::span<const Result> results, std::vector<Way>& copies) {
  if (results.size() == 1) return {&std::get<Way>(results.front().value), 1};
  for (const Result& result : results) copies.push_back(std::get<Way>(result.value));
  return copies;
}

std::string draw_unsolved(std::span<const Result> results, ImageFormat format) {
  const auto draw_all = [&]<class Kind>(const Kind&) {
    std::vector<Kind> puzzles;
    for (const Result& result : results) {
      if constexpr (std::is_same_v<Kind, TilingProblem>) {
        puzzles.push_back(std::get<Kind>(*result.problem));
      } else {
        puzzles.push_back(std::get<Kind>(std::get<ClueGrid>(*result.problem).puzzle));
      }
    }
    return draw_puzzles(puzzles, format);
  };
  const Problem& first = *results.front().problem;
  const auto* grid = std::get_if<ClueGrid>(&first);
  return grid != nullptr ? std::visit(draw_all, grid->puzzle)
                         : draw_all(std::get<TilingProblem>(first));
}

std::string in_lines(const Filling& rows) {
  std::string text;
  for (const std::string& row : rows) text += row + '\n';
  return text;
}

}  // namespace

std::string givens_as_text(const Problem& problem) {
  if (const auto* tiling = std::get_if<TilingProblem>(&problem)) return givens_as_text(*tiling);
  const auto grid_of = [](const auto& puzzle) { return starting_grid(puzzle); };
  return in_lines(std::visit(grid_of, std::get<ClueGrid>(problem).puzzle));
}

std::string trace_of(const Problem& problem) {
  if (const auto* tiling = std::get_if<TilingProblem>(&problem)) return trace(*tiling);
  const auto* grid = std::get_if<ClueGrid>(&problem);
  if (grid == nullptr) past_limit("--trace is for small boards");
  return std::visit([](const auto& puzzle) { return trace(puzzle); }, grid->puzzle);
}

std::string way_as_text(const Result& result, Ink ink) {
  if (const auto* tiling = std::get_if<Tiling>(&result.value))
    return to_text(std::get<TilingProblem>(*result.problem), *tiling, ink);
  if (const auto* filling = std::get_if<Filling>(&result.value)) return in_lines(*filling);
  if (const auto* surface = std::get_if<Heights>(&result.value)) return to_text(*surface);
  return givens_as_text(*result.problem);
}

bool has_picture(const Result::Value& value) {
  return std::holds_alternative<Tiling>(value) || std::holds_alternative<Filling>(value) ||
         std::holds_alternative<Heights>(value) || std::holds_alternative<Odds>(value) ||
         std::holds_alternative<Puzzle>(value);
}

std::optional<ImageFormat> image_format_of(std::string_view suffix) {
  if (suffix == ".svg") return ImageFormat::svg;
  if (suffix == ".png") return ImageFormat::png;
  if (suffix == ".pdf") return ImageFormat::pdf;
  return std::nullopt;
}

std::string draw(std::span<const Result> results, ImageFormat format) {
  const Result& first = results.front();
  if (std::holds_alternative<Puzzle>(first.value)) return draw_unsolved(results, format);
  const auto* odds = std::get_if<Odds>(&first.value);
  if (const auto* problem = std::get_if<TilingProblem>(first.problem.get())) {
    if (std::vector<Heights> copies; std::holds_alternative<Heights>(first.value))
      return draw(problem->board, side_by_side(results, copies), format);
    std::vector<Tiling> copies;
    return odds != nullptr ? draw(*problem, *odds, format)
                           : draw(*problem, side_by_side(results, copies), format);
  }
  const auto draw_grid = [&](const auto& puzzle) {
    if (odds != nullptr) return draw(puzzle, *odds, format);
    std::vector<Filling> copies;
    return draw(puzzle, side_by_side(results, copies),
                first.verdict ? first.verdict->ambiguous : std::vector<Cell>(), format);
  };
  return std::visit(draw_grid, std::get<ClueGrid>(*first.problem).puzzle);
}

}  // namespace tilecount
