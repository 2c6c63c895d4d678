// Counts tables of 0 and 1 with given row and column sums. Columns that still need the same amount
// are alike, so a state is just how many columns need each amount (Miller and Harrison, 2013).

#include "methods/clue_kind.hpp"

#include <algorithm>
#include <map>

#include "methods/sums/race.hpp"
#include "methods/sums/row_machine.hpp"
#include "runtime/fail.hpp"
#include "sweep/diagram.hpp"

namespace tilecount {
namespace sums {
namespace {

class Sums : public ClueKind {
 public:
  Sums(const FillingProblem& problem, Context& context)
      : problem_(problem), clues_(std::get<SumClues>(problem.clues)), context_(context) {}

  std::optional<std::string> obstacle() override {
    std::array<Integer, 2> totals;
    for (std::size_t side = 0; side < 2; ++side) {
      const std::vector<std::uint64_t>& sums = side == 0 ? clues_.rows : clues_.columns;
      const std::size_t length = side == 0 ? problem_.columns() : problem_.rows();
      for (std::size_t line = 0; line < sums.size(); ++line) {
        totals[side] += to_integer(sums[line]);
        if (sums[line] <= length) continue;
        return fmt::format("the sum {} of {} {} does not fit its {} cells", sums[line],
                           side == 0 ? "row" : "column", line + 1, length);
      }
    }
    if (totals[0] != totals[1]) {
      return fmt::format("the totals differ: the rows have {} filled cells, and the columns {}",
                         totals[0].get_str(), totals[1].get_str());
    }
    table_ = Table::of(clues_, starting_grid(problem_));
    table_.apply_line_logic();
    is_line_solvable_ = open_cells(table_.grid).empty();
    first_ = find_filling(table_, context_);
    if (!first_)
      return "some rows need more filled cells than the columns that cross them can take";
    fix_certain_cells(table_, *first_);
    return std::nullopt;
  }

  Plan plan() override {
    return {"sums",
            "rows are taken in turn, and a state tells how many columns still need each amount; "
            "its cost shows only as it runs"};
  }

  Integer count(Modulus modulus) override { return reduced(race({}), modulus); }

  std::pair<Integer, std::string> recount(Modulus modulus, const Integer&) override {
    const Integer again = race(winner_);
    constexpr std::array ways{"rows", "columns", "rows, on the empty cells",
                              "columns, on the empty cells"};
    return {reduced(again, modulus), fmt::format("a sweep by {}", ways[winner_])};
  }

  [[nodiscard]] Filling forced() const override { return table_.grid; }

  FillingSolution solve(Effort) override {
    FillingSolution solution;
    solution.filling = first_;
    solution.ambiguous = open_cells(table_.grid);
    solution.unique = solution.ambiguous.empty();
    solution.line_solvable = is_line_solvable_;
    return solution;
  }

  Solutions<Filling> solutions() override { return fillings_from(table_, *first_); }

  std::function<Filling(Dice&)> sampler() override {
    if (open_cells(table_.grid).empty()) return [this](Dice&) { return *first_; };
    const auto view = std::make_shared<View>(table_, view_for_samples(table_, context_));
    const auto machine =
        std::make_shared<RowMachine>(view->table, usual_order(view->table), context_);
    const auto diagram = std::make_shared<Diagram>(context_, weights_of(*machine));
    return [=, root = diagram->add_paths(*machine)](Dice& dice) {
      return view->restored(machine->filling_of(diagram->draw(root, dice), dice));
    };
  }

  // Columns lose their names after the first row, so each kind of row has its turn to be first.
  FilledWays filled_ways() override {
    FilledWays result{std::vector<Integer>(problem_.rows() * problem_.columns()), race({})};
    const View view(table_, winner_);
    const Table& table = view.table;
    std::map<std::pair<std::int64_t, std::string>, std::vector<Integer>> by_kind;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      std::vector<Integer>& ways = by_kind[{table.rows[row], table.grid[row]}];
      if (ways.empty()) ways = ways_in_row(table, row);
      for (std::size_t column = 0; column < ways.size(); ++column) {
        const Integer& filled = table.grid[row][column] == '#' ? result.total : ways[column];
        result.by_cell[view.is_transposed ? column * table.rows.size() + row
                                          : row * ways.size() + column] =
            view.is_negative ? result.total - filled : filled;
      }
    }
    return result;
  }

 private:
  static Diagram::Weights weights_of(const RowMachine& machine) {
    return [&machine](std::uint32_t label) { return machine.weight(label); };
  }

  std::vector<Integer> ways_in_row(const Table& table, std::size_t row) {
    if (table.rows[row] == 0) return std::vector<Integer>(table.columns.size());
    std::vector<std::size_t> order = usual_order(table);
    std::ranges::stable_partition(order, [&](std::size_t other) { return other == row; });
    RowMachine machine(table, order, context_);
    Diagram diagram(context_, weights_of(machine));
    return machine.first_row_ways(diagram.flows(diagram.add_paths(machine)));
  }

  Integer race(std::optional<std::size_t> barred) {
    Outcome outcome = race_views(table_, barred, context_);
    winner_ = outcome.view;
    return std::move(outcome.ways);
  }

  const FillingProblem& problem_;
  const SumClues& clues_;
  Context& context_;
  Table table_;
  std::optional<Filling> first_;
  bool is_line_solvable_ = false;
  std::size_t winner_ = 0;
};

}  // namespace
}  // namespace sums

std::unique_ptr<ClueKind> sums_kind(const FillingProblem& problem, const std::string& method,
                                    Context& context) {
  if (!method.empty() && method != "sums") {
    bad_input("the method '{}' does not apply to sums; use sums", method);
  }
  return std::make_unique<sums::Sums>(problem, context);
}

}  // namespace tilecount
