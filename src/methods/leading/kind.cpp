// Clues that give the filled cells at the start of each line. Each forces those cells, and an empty
// one after them. Either two clues clash, or every other cell is free and the count is a power of
// two.

#include "methods/clue_kind.hpp"

#include <cmath>

#include "arith/remainders.hpp"
#include "methods/leading/free_cells.hpp"
#include "runtime/costs.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

class Leading : public ClueKind {
 public:
  Leading(const FillingProblem& problem, Resources& resources)
      : problem_(problem), clues_(std::get<LeadingClues>(problem.clues)), resources_(resources) {}

  std::optional<std::string> obstacle() override {
    if (std::optional<std::string> clash = find_clash(clues_)) return clash;
    given_free_cells_ = 0;
    for (std::size_t i = 0; i < problem_.given.size(); ++i) {
      for (std::size_t j = 0; j < problem_.given[i].size(); ++j) {
        const char given = problem_.given[i][j];
        if (given == '?' || given == fixed_cell(clues_, i, j)) continue;
        if (fixed_cell(clues_, i, j) != '?') {
          return fmt::format("the given cell at row {}, column {} goes against the clues", i + 1,
                             j + 1);
        }
        ++given_free_cells_;
      }
    }
    return std::nullopt;
  }

  Plan plan() override {
    const auto lines = static_cast<double>(clues_.rows.size() + clues_.columns.size());
    return {.method = "leading",
            .why = "the cells that the clues fix either clash or leave a power of two",
            .seconds = cost::leading_line * lines * std::log2(lines + 2),
            .bytes = 8 * lines};
  }

  Integer count(Modulus modulus) override { return ways_with(free_cells(clues_), modulus); }

  std::pair<Integer, std::string> recount(Modulus modulus, const Integer&) override {
    constexpr double most_cells_to_visit = 1e9;
    if (static_cast<double>(problem_.rows()) * static_cast<double>(problem_.columns()) >
        most_cells_to_visit) {
      return {ways_with(free_cells({clues_.columns, clues_.rows}), modulus),
              "the same method on the transposed grid"};
    }
    const std::optional<std::uint64_t> free = free_cells_one_by_one(clues_, resources_);
    return {free ? ways_with(*free, modulus) : 0, "a visit to every cell"};
  }

  [[nodiscard]] Filling forced() const override {
    Filling grid = starting_grid(problem_);
    for (std::size_t i = 0; i < grid.size(); ++i) {
      for (std::size_t j = 0; j < grid[i].size(); ++j) {
        if (grid[i][j] == '?') grid[i][j] = fixed_cell(clues_, i, j);
      }
    }
    return grid;
  }

  FillingSolution solve(Effort) override {
    FillingSolution solution;
    solution.ambiguous = open_cells(forced());
    solution.filling = solutions()();
    solution.unique = solution.line_solvable = solution.ambiguous.empty();
    return solution;
  }

  // The free cells count upwards in binary.
  Solutions<Filling> solutions() override {
    return [grid = forced(), free = open_cells(forced()), has_begun = false]() mutable {
      for (const Cell& cell : free) {
        char& mark =
            grid[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.column)];
        mark = has_begun && mark == '.' ? '#' : '.';
        if (mark == '#') return std::optional(grid);
      }
      if (!std::exchange(has_begun, true)) return std::optional(grid);
      free.clear();
      return std::optional<Filling>();
    };
  }

  std::function<Filling(Dice&)> sampler() override {
    return [known = forced()](Dice& dice) {
      Filling grid = known;
      for (std::string& row : grid) {
        for (char& mark : row) mark = mark == '?' ? ".#"[dice.word() & 1] : mark;
      }
      return grid;
    };
  }

  FilledWays filled_ways() override {
    FilledWays ways{{}, 2};
    for (const std::string& row : forced()) {
      for (const char mark : row) ways.by_cell.emplace_back(mark == '?' ? 1 : mark == '#' ? 2 : 0);
    }
    return ways;
  }

 private:
  [[nodiscard]] Integer ways_with(std::uint64_t free, Modulus modulus) const {
    const auto bits = static_cast<double>(modulus ? 64 : free - given_free_cells_);
    require_printable(bits);
    resources_.require_affordable({.method = "leading", .bytes = answer_bytes(bits)}, "--mod");
    return power_of_two(to_integer(free - given_free_cells_), modulus);
  }

  const FillingProblem& problem_;
  const LeadingClues& clues_;
  Resources& resources_;
  std::uint64_t given_free_cells_ = 0;
};

}  // namespace

std::unique_ptr<ClueKind> leading_kind(const FillingProblem& problem, const std::string& method,
                                       Context& context) {
  if (!method.empty() && method != "leading") {
    bad_input("the method '{}' does not apply to leading clues; use leading", method);
  }
  constexpr std::size_t most_lines = 1'000'000'000;
  if (std::max(problem.rows(), problem.columns()) > most_lines) {
    past_limit("a grid may have at most {} lines a side", most_lines);
  }
  return std::make_unique<Leading>(problem, context);
}

}  // namespace tilecount
