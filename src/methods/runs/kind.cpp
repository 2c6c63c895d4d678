// Nonograms. Line logic and probing settle what they can; finder.cpp looks for solutions of the
// rest, lister.cpp for more of them, and race.cpp counts them.

#include "methods/clue_kind.hpp"

#include <algorithm>

#include "methods/runs/lister.hpp"
#include "methods/runs/race.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace runs {
namespace {

using Clue = std::vector<std::uint64_t>;

std::string line_name(const Grid& grid, std::size_t line) {
  return line < grid.rows() ? fmt::format("row {}", line + 1)
                            : fmt::format("column {}", line - grid.rows() + 1);
}

std::optional<std::string> clue_obstacle(const RunClues& clues) {
  std::array<Integer, 2> totals;
  for (std::size_t side = 0; side < 2; ++side) {
    const std::vector<Clue>& lines = side == 0 ? clues.rows : clues.columns;
    const std::size_t length = (side == 0 ? clues.columns : clues.rows).size();
    for (std::size_t line = 0; line < lines.size(); ++line) {
      Integer cells = 0;
      for (const std::uint64_t run : lines[line]) cells += to_integer(run);
      totals[side] += cells;
      cells += to_integer(lines[line].size()) - 1;
      if (cells <= length) continue;
      return fmt::format("the clue of {} {} needs {} cells, and so does not fit its {}{}",
                         side == 0 ? "row" : "column", line + 1, cells.get_str(), length,
                         lines.size() == 1 ? "; a '/' separates the clues of lines" : "");
    }
  }
  if (totals[0] == totals[1]) return std::nullopt;
  return fmt::format("the totals differ: the rows have {} filled cells, and the columns {}",
                     totals[0].get_str(), totals[1].get_str());
}

// A cell that its row alone fills and its column alone leaves empty, or the other way about.
std::optional<std::string> find_clash(Grid grid) {
  Values by_rows(grid.values().size(), open);
  for (std::size_t index = 0; index < grid.lines().size(); ++index) {
    const Line& line = grid.lines()[index];
    const Words<0> words{line.words()};
    const std::span<const Word> live = grid.live_states(index);
    if (words.is_zero(&live[line.length * words.size()])) {
      return fmt::format("the given cells of {} go against its clue", line_name(grid, index));
    }
    for (std::size_t position = 0; position < line.length; ++position) {
      const Value value = line.value_in(words, &live[(position + 1) * words.size()]);
      Value& in_row = by_rows[line.cell(position)];
      if (index < grid.rows()) in_row = value;
      if ((in_row & value) != 0) continue;
      return fmt::format("the clues of row {} and {} clash at the cell that they share",
                         position + 1, line_name(grid, index));
    }
  }
  return std::nullopt;
}

// Turned by half a circle and transposed, so that every method meets the cells in another order.
FillingProblem turned(const RunClues& clues, const Filling& given) {
  const auto backwards = [](auto lines) {
    std::ranges::reverse(lines);
    for (auto& line : lines) std::ranges::reverse(line);
    return lines;
  };
  return {RunClues{backwards(clues.columns), backwards(clues.rows)}, transposed(backwards(given))};
}

class Runs : public ClueKind {
 public:
  Runs(const FillingProblem& problem, std::string method, Context& context)
      : problem_(problem),
        clues_(std::get<RunClues>(problem.clues)),
        method_(std::move(method)),
        context_(context) {}

  std::optional<std::string> obstacle() override {
    if (std::optional<std::string> plain = clue_obstacle(clues_)) return plain;
    if (grid_.emplace(clues_, starting_grid(problem_)).propagate()) {
      is_line_solvable_ = grid_->open_cells().empty();
      return std::nullopt;
    }
    return find_clash({clues_, starting_grid(problem_)})
        .value_or(fmt::format("line logic leaves no way to fill {}",
                              line_name(*grid_, grid_->failed_line())));
  }

  Plan plan() override {
    if (is_line_solvable_) return {"runs", "line logic settles every cell"};
    return {"runs",
            fmt::format("line logic leaves {} cells open; probing follows, then a search and a "
                        "sweep by turns, whose cost shows only as they run",
                        grid_->open_cells().size())};
  }

  Integer count(Modulus modulus) override {
    if (!find_first()) return 0;
    return reduced(
        count_solutions(*grid_, *finder_, first_, method_, record_, nullptr, context_).ways,
        modulus);
  }

  std::pair<Integer, std::string> recount(Modulus modulus, const Integer& first) override {
    constexpr int most_listed = 200;
    if (first < most_listed) {
      Sat sat(clues_, Grid(clues_, starting_grid(problem_)).values(), context_);
      int found = 0;
      for (; found < most_listed && sat.solve({}, {}, -1) == Verdict::found; ++found) sat.exclude();
      if (found < most_listed) return {reduced(found, modulus), "listing with CaDiCaL alone"};
    }
    const FillingProblem other = turned(clues_, problem_.given);
    Runs again(other, "", context_);
    again.record_ = "runs/check";
    return {again.obstacle() ? 0 : again.count(modulus), "a count of the turned puzzle"};
  }

  [[nodiscard]] Filling forced() const override { return grid_->drawn(grid_->values()); }

  FillingSolution solve(Effort effort) override {
    FillingSolution result;
    if (!find_first()) return result;
    result.filling = grid_->drawn(first_);
    result.line_solvable = is_line_solvable_;
    std::vector<bool> is_ambiguous(first_.size());
    {
      const Cells open_before = grid_->open_cells();
      Lister lister(*grid_, *finder_, first_);
      const Values* second = lister.next();
      result.unique = second == nullptr;
      if (result.unique) return result;
      mark_differences(open_before, first_, *second, is_ambiguous);
    }
    try {
      const double limit = finder_->work() + (effort == Effort::brief ? 0.01 : 10);
      result.ambiguous_complete = find_ambiguous(*grid_, *finder_, first_, limit, is_ambiguous);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      result.ambiguous_complete = false;
    }
    for (std::size_t cell = 0; cell < first_.size(); ++cell) {
      if (!is_ambiguous[cell]) continue;
      result.ambiguous.push_back({static_cast<std::int64_t>(cell / grid_->columns()),
                                  static_cast<std::int64_t>(cell % grid_->columns())});
    }
    return result;
  }

  Solutions<Filling> solutions() override {
    return [this, has_begun = false]() mutable -> std::optional<Filling> {
      if (!std::exchange(has_begun, true)) {
        if (!find_first()) return std::nullopt;
        lister_.emplace(*grid_, *finder_, first_);
        return grid_->drawn(first_);
      }
      const Values* next = lister_ ? lister_->next() : nullptr;
      return next != nullptr ? std::optional(grid_->drawn(*next)) : std::nullopt;
    };
  }

  std::function<Filling(Dice&)> sampler() override {
    if (!find_first()) return {};
    const auto diagram = std::make_shared<Diagram>(context_);
    const Diagram::Node root =
        count_solutions(*grid_, *finder_, first_, method_, record_, diagram.get(), context_).node;
    return [this, diagram, root](Dice& dice) {
      Values values = grid_->values();
      std::ranges::replace(values, open, empty);
      for (const std::uint32_t label : diagram->draw(root, dice)) {
        if (label != 0) values[label - 1] = filled;
      }
      return grid_->drawn(values);
    };
  }

  FilledWays filled_ways() override {
    if (!find_first()) return {};
    Diagram diagram(context_);
    const Outcome outcome =
        count_solutions(*grid_, *finder_, first_, method_, record_, &diagram, context_);
    FilledWays result{diagram.flows(outcome.node), outcome.ways};
    result.by_cell.resize(first_.size() + 1);
    result.by_cell.erase(result.by_cell.begin());
    for (std::size_t cell = 0; cell < first_.size(); ++cell) {
      if ((*grid_)[cell] == filled) result.by_cell[cell] = outcome.ways;
    }
    return result;
  }

 private:
  bool find_first() {
    context_.begin_stage("runs", 0, 0);
    if (!finder_.emplace(clues_, *grid_, context_).probe()) return false;
    first_ = grid_->values();
    return finder_->find(grid_->open_cells(), first_) == Verdict::found;
  }

  const FillingProblem& problem_;
  const RunClues& clues_;
  std::string method_;
  std::string record_ = "runs/count";
  Context& context_;
  std::optional<Grid> grid_;
  std::optional<Finder> finder_;
  std::optional<Lister> lister_;
  bool is_line_solvable_ = false;
  Values first_;
};

/// Where no clue has more than one cell, the order of the lines is of no account.
class SingleCells : public Runs {
 public:
  SingleCells(const FillingProblem& problem, Context& context)
      : Runs(problem, "", context), as_sums_{SumClues{}, problem.given} {
    const auto& clues = std::get<RunClues>(problem.clues);
    auto& sums = std::get<SumClues>(as_sums_.clues);
    std::ranges::transform(clues.rows, std::back_inserter(sums.rows), &Clue::size);
    std::ranges::transform(clues.columns, std::back_inserter(sums.columns), &Clue::size);
    sums_ = sums_kind(as_sums_, "", context);
  }

  std::optional<std::string> obstacle() override {
    const std::optional<std::string> plain = Runs::obstacle();
    return plain ? plain : sums_->obstacle();
  }
  Plan plan() override { return sums_->plan(); }
  Integer count(Modulus modulus) override { return sums_->count(modulus); }
  std::pair<Integer, std::string> recount(Modulus modulus, const Integer& first) override {
    return sums_->recount(modulus, first);
  }
  FillingSolution solve(Effort effort) override { return sums_->solve(effort); }
  Solutions<Filling> solutions() override { return sums_->solutions(); }
  std::function<Filling(Dice&)> sampler() override { return sums_->sampler(); }
  FilledWays filled_ways() override { return sums_->filled_ways(); }

 private:
  FillingProblem as_sums_;
  std::unique_ptr<ClueKind> sums_;
};

}  // namespace
}  // namespace runs

std::unique_ptr<ClueKind> runs_kind(const FillingProblem& problem, const std::string& method,
                                    Context& context) {
  if (!method.empty() && method != "runs" && method != "search" && method != "sweep") {
    bad_input("the method '{}' does not apply to nonograms; use runs, search or sweep", method);
  }
  if (std::max(problem.rows(), problem.columns()) > FillingProblem::longest_nonogram_side) {
    past_limit("the {}x{} nonogram is past the limit of {} lines a side", problem.rows(),
               problem.columns(), FillingProblem::longest_nonogram_side);
  }
  bool has_single_cells = method.empty();
  const auto& clues = std::get<RunClues>(problem.clues);
  for (const auto* lines : {&clues.rows, &clues.columns}) {
    for (const runs::Clue& clue : *lines) {
      if (std::ranges::count(clue, 0) > 0)
        bad_input("a run cannot be 0 long; an empty line has no runs");
      has_single_cells = has_single_cells && (clue.empty() || clue == runs::Clue{1});
    }
  }
  if (has_single_cells) return std::make_unique<runs::SingleCells>(problem, context);
  return std::make_unique<runs::Runs>(problem, method, context);
}

}  // namespace tilecount
