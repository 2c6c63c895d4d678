// The public functions on clue grids. Each checks the problem, picks its kind of clue, and asks
// that.

#include <fmt/format.h>

#include <algorithm>

#include "checkpoint/resumable.hpp"
#include "jobs/clue_grids.hpp"
#include "jobs/identity.hpp"
#include "methods/clue_kind.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace fillings {
namespace {

std::unique_ptr<ClueKind> kind_of(const FillingProblem& problem, const Options& options,
                                  Context& context) {
  require_fitting(problem.given, problem);
  constexpr std::array makers{leading_kind, sums_kind, runs_kind};
  return makers[problem.clues.index()](problem, options.method, context);
}

std::unique_ptr<ClueKind> kind_of(const ColourNonogram& problem, const Options& options,
                                  Context& context) {
  require_valid(problem);
  require_fitting(problem.given, problem);
  return colour_runs_kind(problem, options.method, context);
}

bool has_leading_clues(const ColourNonogram&) { return false; }
bool has_leading_clues(const FillingProblem& problem) {
  return std::holds_alternative<LeadingClues>(problem.clues);
}

// For each cell, with its place in the answer. Leading clues are counted with no grid.
constexpr std::size_t bytes_to_solve = 48;
constexpr std::size_t bytes_for_odds = 300;

/// A problem, with all that it needs to be worked on.
struct FillingJob {
  /// It books `bytes_per_cell` for the grid and the answer.
  template <class Problem>
  FillingJob(const Problem& problem, const Options& options,
             std::size_t bytes_per_cell = bytes_to_solve, Context::Call call = Context::Call::plain)
      : rows(problem.rows()),
        columns(problem.columns()),
        context(options, call),
        grid(context),
        kind(kind_of(problem, options, context)) {
    // A grid past this is refused for its size, by whatever would hold it.
    const std::size_t cells = rows * columns;
    if (cells <= FillingProblem::most_cells) grid.set(bytes_per_cell * cells);
  }

  /// Fills in the method and, if there is plainly no filling, a note on that.
  bool is_open(Provenance& provenance) const {
    const std::optional<std::string> obstacle = kind->obstacle();
    provenance.method = obstacle ? "none" : kind->plan().method;
    if (obstacle) provenance.notes.push_back(no_filling(*obstacle));
    return !obstacle;
  }

  [[nodiscard]] std::string no_filling(
      std::string_view why = "the clues contradict each other") const {
    return fmt::format("the {}x{} grid has no filling: {}", rows, columns, why);
  }

  std::size_t rows;
  std::size_t columns;
  Context context;
  Booking grid;
  std::unique_ptr<ClueKind> kind;
};

Count count_and_check(const FillingJob& job, const Options& options) {
  Count result;
  const bool is_open = job.is_open(result);
  if (is_open) result.value = job.kind->count(options.modulus);
  if (!options.check) return result;
  if (!is_open) {
    result.checked_by = "a proof that there is no filling";
    return result;
  }
  auto [again, way] = job.kind->recount(options.modulus, result.value);
  if (again != result.value) {
    fault("--check failed: the count is {}, but {} gives {}; please report this",
          result.value.get_str(), way, again.get_str());
  }
  result.checked_by = std::move(way);
  return result;
}

template <class Problem>
Count count_of(const Problem& problem, const Options& options) {
  FillingJob job(problem, options, has_leading_clues(problem) ? 0 : bytes_to_solve,
                 Context::Call::long_running);
  if (!options.order.empty()) bad_input("an order is for tilings, not for clue grids");
  Count result;
  with_checkpoint(
      job.context, [&] { return identity_of(problem, options.modulus); },
      [&] { result = count_and_check(job, options); });
  return result;
}

template <class Problem>
Plan plan_of(const Problem& problem, const Options& options) {
  const FillingJob job(problem, options, 0);
  const std::optional<std::string> obstacle = job.kind->obstacle();
  return obstacle ? Plan{"none", job.no_filling(*obstacle)} : job.kind->plan();
}

template <class Problem>
FillingSolution solution_of(const Problem& problem, const Options& options, Effort effort,
                            const Filling& picture = {}) {
  const FillingJob job(problem, options);
  FillingSolution result;
  if (!job.is_open(result)) return result;
  std::string method = std::move(result.method);
  job.kind->suggest(picture);
  result = job.kind->solve(effort);
  result.method = std::move(method);
  if (!result.filling) result.notes.push_back(job.no_filling());
  return result;
}

template <class Problem>
Solutions<Filling> listing_of(const Problem& problem, const Options& options) {
  struct Listing {
    Listing(Problem asked, Options chosen)
        : problem(std::move(asked)), options(std::move(chosen)), job(problem, options) {}

    Problem problem;
    Options options;
    FillingJob job;
    Solutions<Filling> next;
  };
  const auto listing = std::make_shared<Listing>(problem, options);
  if (!listing->job.kind->obstacle()) listing->next = listing->job.kind->solutions();
  return [listing] {
    listing->job.context.poll();
    return listing->next ? listing->next() : std::nullopt;
  };
}

template <class Problem>
Provenance draw_fillings(const Problem& problem, Draws draws,
                         const std::function<void(const Filling&)>& on_sample,
                         const Options& options) {
  FillingJob job(problem, options);
  Provenance provenance;
  if (!job.is_open(provenance)) return provenance;
  const std::function<Filling(Dice&)> sampler = job.kind->sampler();
  if (!sampler) provenance.notes.push_back(job.no_filling());
  for (std::uint64_t draw = 0; sampler && draw < draws.count; ++draw) {
    job.context.poll();
    Dice dice(draws.seed, draw);
    on_sample(sampler(dice));
  }
  return provenance;
}

template <class Problem>
std::string trace_of(const Problem& problem) {
  constexpr std::size_t longest_side = 200;
  if (std::max(problem.rows(), problem.columns()) > longest_side) {
    past_limit("--trace is for grids of at most {} lines a side", longest_side);
  }
  const Options options;
  const FillingJob job(problem, options);
  if (const auto obstacle = job.kind->obstacle()) return job.no_filling(*obstacle) + '\n';
  const Filling forced = job.kind->forced();
  const std::size_t open = open_cells(forced).size();
  std::string text =
      marks_of(problem) == ".#"
          ? "The clues force the cells '#' to be filled and '.' to be empty.\n"
          : "The clues force the cells with letters to have those colours, and '.' to be empty.\n";
  for (const std::string& row : forced) text += fmt::format("  {}\n", row);
  if (!has_leading_clues(problem)) {
    return text + fmt::format("Open cells '?', which depend on each other: {}\n", open);
  }
  return text + fmt::format("Free cells '?', each filled or not: {}, which gives 2^{} fillings\n",
                            open, open);
}

template <class Problem>
Odds odds_of(const Problem& problem, Precision precision, const Options& options) {
  const std::string inks = marks_of(problem).substr(1);
  const FillingJob job(problem, options, bytes_for_odds * inks.size());
  Odds result;
  if (!job.is_open(result)) return result;
  const FilledWays ways = job.kind->filled_ways();
  result.has_ways = ways.total > 0;
  if (!result.has_ways) result.notes.push_back(job.no_filling());
  for (std::size_t i = 0; i < ways.by_cell.size() && result.has_ways; ++i) {
    const Cell cell{static_cast<std::int64_t>(i / inks.size() / problem.columns()),
                    static_cast<std::int64_t>(i / inks.size() % problem.columns())};
    Chance& chance = result.chances.emplace_back();
    if (inks != "#") chance.tile = inks[i % inks.size()];
    chance.cells = {cell};
    chance.probability = ratio(ways.by_cell[i], ways.total);
    if (precision == Precision::exact) chance.exact = fraction(ways.by_cell[i], ways.total);
  }
  return result;
}

}  // namespace
}  // namespace fillings

Count count(const FillingProblem& problem, const Options& options) {
  return fillings::count_of(problem, options);
}
Plan explain(const FillingProblem& problem, const Options& options) {
  return fillings::plan_of(problem, options);
}
FillingSolution solve(const FillingProblem& problem, const Options& options, Effort effort) {
  return fillings::solution_of(problem, options, effort);
}
Solutions<Filling> solutions(const FillingProblem& problem, const Options& options) {
  return fillings::listing_of(problem, options);
}
Provenance sample(const FillingProblem& problem, Draws draws,
                  const std::function<void(const Filling&)>& on_sample, const Options& options) {
  return fillings::draw_fillings(problem, draws, on_sample, options);
}
std::string trace(const FillingProblem& problem) { return fillings::trace_of(problem); }
Odds odds(const FillingProblem& problem, Precision precision, const Options& options) {
  return fillings::odds_of(problem, precision, options);
}

FillingSolution solve(const ClueGrid& grid, const Options& options, Effort effort) {
  const auto solve_any = [&](const auto& puzzle) {
    return fillings::solution_of(puzzle, options, effort, grid.picture);
  };
  return std::visit(solve_any, grid.puzzle);
}

Count count(const ColourNonogram& problem, const Options& options) {
  return fillings::count_of(problem, options);
}
Plan explain(const ColourNonogram& problem, const Options& options) {
  return fillings::plan_of(problem, options);
}
FillingSolution solve(const ColourNonogram& problem, const Options& options, Effort effort) {
  return fillings::solution_of(problem, options, effort);
}
Solutions<Filling> solutions(const ColourNonogram& problem, const Options& options) {
  return fillings::listing_of(problem, options);
}
Provenance sample(const ColourNonogram& problem, Draws draws,
                  const std::function<void(const Filling&)>& on_sample, const Options& options) {
  return fillings::draw_fillings(problem, draws, on_sample, options);
}
std::string trace(const ColourNonogram& problem) { return fillings::trace_of(problem); }
Odds odds(const ColourNonogram& problem, Precision precision, const Options& options) {
  return fillings::odds_of(problem, precision, options);
}

}  // namespace tilecount
