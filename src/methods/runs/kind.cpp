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

using Clue = ColourNonogram::Clue;

std::string line_name(const Grid& grid, std::size_t line) {
  return line < grid.rows() ? fmt::format("row {}", line + 1)
                            : fmt::format("column {}", line - grid.rows() + 1);
}

std::optional<std::string> clue_obstacle(const ColourNonogram& puzzle) {
  std::vector<std::array<Integer, 2>> totals(puzzle.colours.size());
  for (std::size_t side = 0; side < 2; ++side) {
    const std::vector<Clue>& lines = side == 0 ? puzzle.row_clues : puzzle.column_clues;
    const std::size_t length = side == 0 ? puzzle.columns() : puzzle.rows();
    for (std::size_t line = 0; line < lines.size(); ++line) {
      Integer cells = 0;
      std::optional<std::uint32_t> last;
      for (const auto& [run, colour] : lines[line]) {
        totals[colour][side] += to_integer(run);
        cells += to_integer(run) + (std::exchange(last, colour) == colour ? 1 : 0);
      }
      if (cells <= length) continue;
      return fmt::format("the clue of {} {} needs {} cells, and so does not fit its {}{}",
                         side == 0 ? "row" : "column", line + 1, cells.get_str(), length,
                         lines.size() == 1 ? "; a '/' separates the clues of lines" : "");
    }
  }
  for (std::size_t colour = 0; colour < totals.size(); ++colour) {
    const auto& [in_rows, in_columns] = totals[colour];
    if (in_rows == in_columns) continue;
    return fmt::format(
        "the totals differ: the rows have {} {}, and the columns {}", in_rows.get_str(),
        totals.size() == 1 ? "filled cells"
                           : fmt::format("cells of colour {}", puzzle.colours[colour].mark),
        in_columns.get_str());
  }
  return std::nullopt;
}

// A cell that its row alone fills and its column alone leaves empty, or the other way about.
std::optional<std::string> find_clash(Grid grid) {
  Values by_rows(grid.values().size());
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
ColourNonogram turned(const ColourNonogram& puzzle) {
  const auto backwards = [](auto lines) {
    std::ranges::reverse(lines);
    for (auto& line : lines) std::ranges::reverse(line);
    return lines;
  };
  return {puzzle.colours, backwards(puzzle.column_clues), backwards(puzzle.row_clues),
          transposed(backwards(puzzle.given))};
}

class Runs : public ClueKind {
 public:
  Runs(ColourNonogram puzzle, std::string method, Context& context)
      : clues_(std::move(puzzle)), method_(std::move(method)), context_(context) {}

  std::optional<std::string> obstacle() override {
    if (std::optional<std::string> plain = clue_obstacle(clues_)) return plain;
    if (grid_.emplace(clues_).propagate()) {
      is_line_solvable_ = grid_->open_cells().empty();
      return std::nullopt;
    }
    return find_clash(Grid(clues_))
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
      Sat sat(clues_, Grid(clues_).values(), context_);
      int found = 0;
      for (; found < most_listed && sat.solve({}, -1) == Verdict::found; ++found) sat.exclude();
      if (found < most_listed) return {reduced(found, modulus), "listing with CaDiCaL alone"};
    }
    Runs again(turned(clues_), "", context_);
    again.record_ = "runs/check";
    return {again.obstacle() ? 0 : again.count(modulus), "a count of the turned puzzle"};
  }

  [[nodiscard]] Filling forced() const override { return grid_->drawn(grid_->values()); }

  void suggest(const Filling& filling) override {
    const std::string marks = marks_of(clues_);
    for (const std::string& row : filling) {
      for (const char mark : row) suggested_.push_back(Value{1} << marks.find(mark));
    }
  }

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
      std::ranges::replace_if(values, is_open, empty);
      const std::uint32_t inks = grid_->colours() - 1;
      for (const std::uint32_t label : diagram->draw(root, dice)) {
        if (label != 0) values[(label - 1) / inks] = Value{2} << (label - 1) % inks;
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
    result.by_cell.resize(first_.size() * (grid_->colours() - 1) + 1);
    for (std::uint32_t cell = 0; cell < first_.size(); ++cell) {
      const Value value = (*grid_)[cell];
      if (!is_open(value)) result.by_cell[grid_->label_of(cell, value)] = outcome.ways;
    }
    result.by_cell.erase(result.by_cell.begin());
    return result;
  }

 private:
  bool find_first() {
    context_.begin_stage("runs", 0, 0);
    if (!finder_.emplace(clues_, *grid_, context_).probe()) return false;
    first_ = grid_->values();
    for (std::size_t cell = 0; cell < suggested_.size(); ++cell) {
      if (is_open(first_[cell])) first_[cell] = suggested_[cell];
    }
    return finder_->find(grid_->open_cells(), first_) == Verdict::found;
  }

  ColourNonogram clues_;
  std::string method_;
  std::string record_ = "runs/count";
  Context& context_;
  std::optional<Grid> grid_;
  std::optional<Finder> finder_;
  std::optional<Lister> lister_;
  bool is_line_solvable_ = false;
  Values first_;
  Values suggested_;
};

/// Where no clue has more than one cell, the order of the lines is of no account.
class SingleCells : public Runs {
 public:
  SingleCells(const FillingProblem& problem, Context& context)
      : Runs(in_one_colour(problem), "", context), as_sums_{SumClues{}, problem.given} {
    using Lengths = std::vector<std::uint64_t>;
    const auto& clues = std::get<RunClues>(problem.clues);
    auto& sums = std::get<SumClues>(as_sums_.clues);
    std::ranges::transform(clues.rows, std::back_inserter(sums.rows), &Lengths::size);
    std::ranges::transform(clues.columns, std::back_inserter(sums.columns), &Lengths::size);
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

std::unique_ptr<ClueKind> colour_runs_kind(const ColourNonogram& problem, const std::string& method,
                                           Context& context) {
  if (!method.empty() && method != "runs" && method != "search" && method != "sweep") {
    bad_input("the method '{}' does not apply to nonograms; use runs, search or sweep", method);
  }
  if (std::max(problem.rows(), problem.columns()) > FillingProblem::longest_nonogram_side) {
    past_limit("the {}x{} nonogram is past the limit of {} lines a side", problem.rows(),
               problem.columns(), FillingProblem::longest_nonogram_side);
  }
  for (const auto* lines : {&problem.row_clues, &problem.column_clues}) {
    for (const runs::Clue& clue : *lines) {
      if (std::ranges::count(clue, 0, &ColourNonogram::Run::length) > 0)
        bad_input("a run cannot be 0 long; an empty line has no runs");
    }
  }
  return std::make_unique<runs::Runs>(problem, method, context);
}

std::unique_ptr<ClueKind> runs_kind(const FillingProblem& problem, const std::string& method,
                                    Context& context) {
  std::unique_ptr<ClueKind> kind = colour_runs_kind(in_one_colour(problem), method, context);
  const auto& [rows, columns] = std::get<RunClues>(problem.clues);
  const auto is_single = [](const std::vector<std::uint64_t>& clue) {
    return clue.empty() || (clue.size() == 1 && clue.front() == 1);
  };
  if (method.empty() && std::ranges::all_of(rows, is_single) &&
      std::ranges::all_of(columns, is_single))
    return std::make_unique<runs::SingleCells>(problem, context);
  return kind;
}

}  // namespace tilecount
