// The order encoding: a variable for each cell, and one for each run and place, which says that the
// run starts there or before. It shares no logic with the line solver.

#include "methods/runs/sat.hpp"

#include <cadical.hpp>

#include <numeric>

namespace tilecount::runs {

class Sat::Solver : public CaDiCaL::Terminator, public CaDiCaL::Learner {
 public:
  Solver(std::size_t cell_count, Resources& resources)
      : cells(static_cast<int>(cell_count)),
        truth_(cells + 1),
        variables_(truth_),
        resources_(resources),
        booking_(resources) {
    engine.set("quiet", 1);
    engine.connect_terminator(this);
    engine.connect_learner(this);
    add({truth_});
    // Later questions name the cells, so they must not be eliminated.
    for (int variable = 1; variable <= cells; ++variable) engine.freeze(variable);
  }

  static int literal(std::size_t cell, Value value) {
    return (value == filled ? 1 : -1) * static_cast<int>(cell + 1);
  }

  void add(std::initializer_list<int> clause) {
    if (std::ranges::count(clause, truth_) > 0 && clause.size() > 1) return;
    for (const int member : clause) {
      if (member != -truth_) engine.add(member);
    }
    engine.add(0);
  }

  void add_line(const std::vector<std::uint64_t>& clue, std::size_t first_cell, std::size_t stride,
                std::size_t length) {
    resources_.poll();
    const int runs = static_cast<int>(clue.size());
    const auto size = [&](int run) {
      return static_cast<int>(clue[static_cast<std::size_t>(run)]);
    };
    std::vector<int> earliest{0};
    for (int run = 0; run < runs; ++run) earliest.push_back(earliest.back() + size(run) + 1);
    const int slack = static_cast<int>(length) + 1 - earliest.back();
    const int first_variable = variables_ + 1;
    constexpr std::uint64_t bytes_per_variable = 700;
    booking_.set(static_cast<std::uint64_t>(variables_ += runs * slack) * bytes_per_variable);
    const auto starts_by = [&](int run, int place) {
      const int shift = place - earliest[static_cast<std::size_t>(run)];
      return shift < 0 ? -truth_ : shift >= slack ? truth_ : first_variable + run * slack + shift;
    };
    for (int place = 0; place < static_cast<int>(length); ++place) {
      const int cell = literal(first_cell + static_cast<std::size_t>(place) * stride, filled);
      for (int run = 0; run <= runs; ++run) {
        const int previous_is_over = run == 0 ? truth_ : starts_by(run - 1, place - size(run - 1));
        const int has_begun = run == runs ? -truth_ : starts_by(run, place);
        add({-previous_is_over, has_begun, -cell});
        if (run == runs) break;
        add({-has_begun, starts_by(run, place - size(run)), cell});
        add({-has_begun, starts_by(run, place + 1)});
        if (run > 0) add({-has_begun, starts_by(run - 1, place - size(run - 1) - 1)});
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
  std::uint64_t conflicts = 0;
  std::exception_ptr stop;

 private:
  int truth_;
  int variables_;
  Resources& resources_;
  Booking booking_;
};

Sat::Sat(const RunClues& clues, const Values& known, Resources& resources)
    : solver_(std::make_unique<Solver>(known.size(), resources)) {
  for (std::size_t cell = 0; cell < known.size(); ++cell) {
    if (known[cell] != open) solver_->add({Solver::literal(cell, known[cell])});
  }
  const std::size_t rows = clues.rows.size();
  const std::size_t columns = clues.columns.size();
  for (std::size_t i = 0; i < rows; ++i) solver_->add_line(clues.rows[i], i * columns, 1, columns);
  for (std::size_t j = 0; j < columns; ++j) solver_->add_line(clues.columns[j], j, columns, rows);
}

Sat::~Sat() = default;

Verdict Sat::solve(std::span<const std::uint32_t> fixed, const Values& values, int most_conflicts) {
  for (const std::uint32_t cell : fixed)
    solver_->engine.assume(Solver::literal(cell, values[cell]));
  solver_->engine.limit("conflicts", most_conflicts);
  constexpr int satisfiable = 10;
  const int status = solver_->engine.solve();
  if (solver_->stop) std::rethrow_exception(std::exchange(solver_->stop, nullptr));
  return status == satisfiable ? Verdict::found : status == 0 ? Verdict::undecided : Verdict::none;
}

Value Sat::value_of(std::uint32_t cell) const {
  return solver_->engine.val(Solver::literal(cell, filled)) > 0 ? filled : empty;
}

void Sat::exclude() {
  std::vector<int> clause;
  for (std::uint32_t cell = 0; static_cast<int>(cell) < solver_->cells; ++cell) {
    clause.push_back(Solver::literal(cell, opposite(value_of(cell))));
  }
  for (const int member : clause) solver_->engine.add(member);
  solver_->engine.add(0);
}

std::uint64_t Sat::conflicts() const { return solver_->conflicts; }

}  // namespace tilecount::runs
