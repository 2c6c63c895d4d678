// Draws one way, gives all of it, and then takes givens back for as long as no second way appears.
// A given that is needed beside some others is needed beside fewer too, so one pass leaves none to
// spare. Most can go, so they are tried in blocks, which are halved where they cannot.

#include <numeric>

#include "arith/random.hpp"
#include "instance/clues.hpp"
#include "model/pieces.hpp"
#include "runtime/context.hpp"
#include "runtime/fail.hpp"
#include "tilecount/puzzle.hpp"

namespace tilecount {
namespace {

template <class Problem, class Given>
class GivenSearch {
 public:
  using Adder = std::function<void(Problem&, const Given&)>;

  GivenSearch(const Problem& problem, std::vector<Given> givens, Adder add, const Options& options)
      : problem_(problem),
        givens_(std::move(givens)),
        is_kept_(givens_.size(), true),
        add_(std::move(add)),
        context_(options) {}

  Problem run(std::uint64_t seed) {
    Dice dice(seed, 1);
    for (std::size_t left = givens_.size(); left > 1; --left)
      std::swap(givens_[left - 1], givens_[dice.below(std::uint64_t{left})]);
    if (!is_unique()) {
      bad_input(
          "no givens single out the way that was drawn, as more tiles fit its gaps, or others lie "
          "on "
          "the same cells; limits on copies, --most or another --seed may help");
    }
    context_.begin_stage("givens", 0, 1);
    take_back(0, givens_.size());
    return with_kept();
  }

 private:
  [[nodiscard]] Problem with_kept() const {
    Problem problem = problem_;
    for (std::size_t i = 0; i < givens_.size(); ++i) {
      if (is_kept_[i]) add_(problem, givens_[i]);
    }
    return problem;
  }

  bool is_unique() {
    context_.poll();
    Options own = context_.options();
    own.on_progress = {};
    const auto next = solutions(with_kept(), own);
    if (!next()) fault("the givens of a way left no way; please report this");
    return !next();
  }

  void take_back(std::size_t begin, std::size_t end) {
    const auto set = [&](bool is_kept) {
      for (std::size_t i = begin; i < end; ++i) is_kept_[i] = is_kept;
    };
    if (begin == end) return;
    set(false);
    const bool can_go = is_unique();
    set(!can_go);
    if (can_go || end - begin == 1)
      return context_.advance(static_cast<double>(end - begin) /
                              static_cast<double>(givens_.size()));
    take_back(begin, std::midpoint(begin, end));
    take_back(std::midpoint(begin, end), end);
  }

  const Problem& problem_;
  std::vector<Given> givens_;
  std::vector<bool> is_kept_;
  Adder add_;
  Context context_;
};

// A sample where that is cheap, which varies far more than the first way of a search.
std::optional<Tiling> some_way(const TilingProblem& problem, std::uint64_t seed,
                               const Options& options) {
  constexpr double most_seconds = 20;
  constexpr double most_bytes = 1e9;
  Options alone = options;
  alone.threads = 1;  // so that the estimate is the same on every machine
  const Plan plan = explain_sample(problem, alone);
  if (plan.seconds > most_seconds || plan.bytes > most_bytes) return solve(problem, options).tiling;
  std::optional<Tiling> way;
  sample(
      problem, {1, seed}, [&](const Tiling& drawn) { way = drawn; }, options);
  return way;
}

template <class Problem>
std::optional<Problem> with_given_cells(const Problem& problem, std::uint64_t seed,
                                        const Options& options, const Filling& picture) {
  Problem solved = problem;
  solved.give(picture);
  const std::optional<Filling> way = solutions(solved, options)();
  if (!way) return std::nullopt;
  const auto add = [&](Problem& some, const Cell& cell) {
    if (some.given.empty()) some.given = starting_grid(some);
    const auto [row, column] = std::pair<std::size_t, std::size_t>(cell.row, cell.column);
    some.given[row][column] = (*way)[row][column];
  };
  return GivenSearch<Problem, Cell>(problem, open_cells(starting_grid(problem)), add, options)
      .run(seed);
}

}  // namespace

std::optional<TilingProblem> make_unique(const TilingProblem& problem, std::uint64_t seed,
                                         const Options& options) {
  if (problem.lines || problem.board.exact_cover() != nullptr)
    bad_input("--make-unique is for tiles, symbols and clue grids, which can have givens");
  if (problem.up_to_symmetry) bad_input("--make-unique does not go with --up-to-symmetry");
  std::optional<Tiling> way = some_way(problem, seed, options);
  if (!way) return std::nullopt;
  std::set<Cell> given_cells;
  for (const PlacedTile& patch : problem.given)
    given_cells.insert(patch.cells.begin(), patch.cells.end());
  for (const PlacedSymbol& symbol : problem.rules.given) given_cells.insert(symbol.cell);
  std::erase_if(*way,
                [&](const PlacedTile& tile) { return given_cells.contains(tile.cells.front()); });
  const bool has_symbols = std::ranges::any_of(problem.tiles, is_symbol, &Tile::kind);
  const auto add = [&](TilingProblem& some, const PlacedTile& tile) {
    has_symbols ? some.rules.given.push_back({tile.cells.front(), tile.tile})
                : some.given.push_back(tile);
  };
  return GivenSearch<TilingProblem, PlacedTile>(problem, std::move(*way), add, options).run(seed);
}

std::optional<FillingProblem> make_unique(const FillingProblem& problem, std::uint64_t seed,
                                          const Options& options, const Filling& picture) {
  return with_given_cells(problem, seed, options, picture);
}

std::optional<ColourNonogram> make_unique(const ColourNonogram& problem, std::uint64_t seed,
                                          const Options& options, const Filling& picture) {
  return with_given_cells(problem, seed, options, picture);
}

}  // namespace tilecount
