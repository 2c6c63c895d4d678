// The order encoding: a variable for each cell and colour, and one for each run and place, which
// says that the run starts there or before. It shares no logic with the line solver.

#include "methods/runs/sat.hpp"

#include <cadical.hpp>

#include <numeric>

namespace tilecount::runs {

class Sat::Solver : public CaDiCaL::Terminator, public CaDiCaL::Learner {
 public:
  Solver(std::size_t cell_count, std::size_t inks, Resources& resources)
      : cells(static_cast<int>(cell_count)),
        colours(static_cast<std::uint32_t>(inks + 1)),
        truth_(cells * static_cast<int>(colours == 2 ? 1 : colours) + 1),
        variables_(truth_),
        resources_(resources),
        booking_(resources) {
    engine.set("quiet", 1);
    engine.connect_terminator(this);
    engine.connect_learner(this);
    add({truth_});
    // Later questions name the cells, so they must not be eliminated.
    for (int variable = 1; variable < truth_; ++variable) engine.freeze(variable);
    for (std::size_t cell = 0; cell < cell_count && colours != 2; ++cell) add_one_colour(cell);
  }

  // Of two colours, one is just the other's absence.
  [[nodiscard]] int literal(std::size_t cell, std::uint32_t colour) const {
    if (colours == 2) return (colour == 1 ? 1 : -1) * static_cast<int>(cell + 1);
    return static_cast<int>(cell * colours + colour + 1);
  }

  void add_one_colour(std::size_t cell) {
    for (std::uint32_t colour = 0; colour < colours; ++colour) {
      for (std::uint32_t other = 0; other < colour; ++other)
        add({-literal(cell, colour), -literal(cell, other)});
    }
    for (std::uint32_t colour = 0; colour < colours; ++colour) engine.add(literal(cell, colour));
    engine.add(0);
  }

  void add(std::initializer_list<int> clause) {
    if (std::ranges::count(clause, truth_) > 0 && clause.size() > 1) return;
    for (const int member : clause) {
      if (member != -truth_) engine.add(member);
    }
    engine.add(0);
  }

  void add_line(const ColourNonogram::Clue& clue, std::size_t first_cell, std::size_t stride,
                std::size_t length) {
    resources_.poll();
    const int runs = static_cast<int>(clue.size());
    const auto at = [&](int run) { return clue[static_cast<std::size_t>(run)]; };
    const auto size = [&](int run) { return static_cast<int>(at(run).length); };
    const auto gap_after = [&](int run) {
      return run + 1 < runs && at(run).colour != at(run + 1).colour ? 0 : 1;
    };
    std::vector<int> earliest{0};
    for (int run = 0; run < runs; ++run)
      earliest.push_back(earliest.back() + size(run) + gap_after(run));
    const int slack = static_cast<int>(length) + 1 - earliest.back();
    const int first_variable = variables_ + 1;
    constexpr std::uint64_t bytes_per_variable = 700;
    booking_.set(static_cast<std::uint64_t>(variables_ += runs * slack) * bytes_per_variable);
    const auto starts_by = [&](int run, int place) {
      const int shift = place - earliest[static_cast<std::size_t>(run)];
      return shift < 0 ? -truth_ : shift >= slack ? truth_ : first_variable + run * slack + shift;
    };
    for (int place = 0; place < static_cast<int>(length); ++place) {
      const std::size_t cell = first_cell + static_cast<std::size_t>(place) * stride;
      for (int run = 0; run <= runs; ++run) {
        const int previous_is_over = run == 0 ? truth_ : starts_by(run - 1, place - size(run - 1));
        const int has_begun = run == runs ? -truth_ : starts_by(run, place);
        add({-previous_is_over, has_begun, literal(cell, 0)});
        if (run == runs) break;
        add({-has_begun, starts_by(run, place - size(run)), literal(cell, at(run).colour + 1)});
        add({-has_begun, starts_by(run, place + 1)});
        if (run > 0)
          add({-has_begun, starts_by(run - 1, place - size(run - 1) - gap_after(run - 1))});
      }
    }
  }

  // CaDiCaL is not made for exceptions, so the caller polls again after it has stopped.
  bool terminate() override {
    try {
      resources_.poll();
      return false;
    } catch (...) {
      stop = std::current_exception();
      return true;
    }
  }
  bool learning(int) override {
    ++conflicts;
    return false;
  }
  void learn(int) override {}

  CaDiCaL::Solver engine;
  int cells;
  std::uint32_t colours;  ///< With the background.
  std::uint64_t conflicts = 0;
  std::exception_ptr stop;

 private:
  int truth_;
  int variables_;
  Resources& resources_;
  Booking booking_;
};

Sat::Sat(const ColourNonogram& clues, const Values& known, Resources& resources)
    : solver_(std::make_unique<Solver>(known.size(), clues.colours.size(), resources)) {
  for (std::size_t cell = 0; cell < known.size(); ++cell) {
    for (std::uint32_t colour = 0; colour < solver_->colours; ++colour) {
      if ((known[cell] >> colour & 1) == 0) solver_->add({-solver_->literal(cell, colour)});
    }
  }
  const std::size_t rows = clues.rows();
  const std::size_t columns = clues.columns();
  for (std::size_t i = 0; i < rows; ++i)
    solver_->add_line(clues.row_clues[i], i * columns, 1, columns);
  for (std::size_t j = 0; j < columns; ++j)
    solver_->add_line(clues.column_clues[j], j, columns, rows);
}

Sat::~Sat() = default;

Verdict Sat::solve(std::span<const Grid::Change> changes, int most_conflicts) {
  for (const auto& [cell, before, after] : changes) {
    for (Value gone = before & ~after; gone != 0; gone &= gone - 1)
      solver_->engine.assume(-solver_->literal(cell, colour_of(gone)));
  }
  solver_->engine.limit("conflicts", most_conflicts);
  constexpr int satisfiable = 10;
  const int status = solver_->engine.solve();
  if (solver_->stop) std::rethrow_exception(std::exchange(solver_->stop, nullptr));
  return status == satisfiable ? Verdict::found : status == 0 ? Verdict::undecided : Verdict::none;
}

Value Sat::value_of(std::uint32_t cell) const {
  std::uint32_t colour = solver_->colours - 1;
  while (colour > 0 && solver_->engine.val(solver_->literal(cell, colour)) < 0) --colour;
  return Value{1} << colour;
}

void Sat::exclude() {
  std::vector<int> clause;
  for (std::uint32_t cell = 0; static_cast<int>(cell) < solver_->cells; ++cell) {
    clause.push_back(-solver_->literal(cell, colour_of(value_of(cell))));
  }
  for (const int member : clause) solver_->engine.add(member);
  solver_->engine.add(0);
}

std::uint64_t Sat::conflicts() const { return solver_->conflicts; }

}  // namespace tilecount::runs
