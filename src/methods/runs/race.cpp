// The search suits parts with few solutions or that soon fall apart, and the sweep those that are
// narrow or have simple clues. Nothing tells which beforehand, so each gets equal and growing
// turns.

#include "methods/runs/race.hpp"

#include <algorithm>

#include "methods/runs/cell_machine.hpp"
#include "methods/runs/part_counter.hpp"
#include "runtime/costs.hpp"
#include "runtime/fail.hpp"
#include "sweep/path_counter.hpp"

namespace tilecount::runs {
namespace {

class Race {
 public:
  Race(Grid& grid, Finder& finder, const std::string& method, Diagram* diagram, Context& context)
      : grid_(grid), finder_(finder), method_(method), diagram_(diagram), context_(context) {}

  /// `least` rises as the search goes on.
  Outcome count(const Part& part, Values solution, Integer& least) {
    std::optional<PartCounter> search;
    if (method_ != "sweep" && part.cells.size() <= PartCounter::most_cells) {
      search.emplace(grid_, finder_, diagram_, context_);
    }
    std::optional<CellMachine> machine;
    std::optional<PathCounter> sweep;
    bool may_sweep = method_ != "search";
    double sweep_time = 0;
    for (double turn = 1e-3; search || may_sweep; turn = std::min(2 * turn, longest_turn)) {
      std::optional<Outcome> outcome;
      const std::size_t trail = grid_.trail().size();
      const bool search_goes_on = survives([&] {
        if (!search) return;
        // One hard question may need longer than a turn, but CaDiCaL keeps what it has learnt.
        const PartCounter::Tally tally = search->count(part, solution, finder_.work() + turn);
        least = std::max(least, tally.ways);
        if (tally.is_complete) outcome = {tally.ways, tally.node};
      });
      grid_.undo_to(trail);
      if (outcome) return *outcome;
      if (!search_goes_on) search.reset();
      may_sweep =
          may_sweep && survives([&] {
            if (!sweep)
              sweep.emplace(machine.emplace(grid_, part.cells), part.cells.size(), context_);
            for (sweep_time += turn; sweep_time > 0 && !sweep->is_done(); sweep->step()) {
              sweep_time -= cost_of_step(*sweep);
              if (search && is_hopeless(*sweep, machine->steps()))
                past_limit("the sweep is too wide");
            }
          });
      if (!may_sweep) sweep.reset();
      if (!sweep || !sweep->is_done()) continue;
      return {sweep->total(),
              diagram_ != nullptr ? diagram_->add_paths(*machine) : Diagram::impossible};
    }
    if (refusal_) std::rethrow_exception(refusal_);
    past_limit("the search takes parts of at most {} open cells; the sweep may help",
               PartCounter::most_cells);
  }

 private:
  static constexpr double longest_turn = 0.5;

  static double cost_of_step(const PathCounter& sweep) {
    return 2e-6 + cost::nonogram_state_word *
                      static_cast<double>(sweep.layer().states * sweep.layer().entry_words());
  }

  // A sweep that is this wide so early would only take memory from the search.
  static bool is_hopeless(const PathCounter& sweep, std::size_t steps) {
    return sweep.layer().states > 4'000'000 && 6 * sweep.steps_done() < steps;
  }

  // False if it ran out of memory, which leaves the field to the other method.
  bool survives(const std::function<void()>& turn) {
    try {
      turn();
      return true;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      context_.poll();
      refusal_ = std::current_exception();
      return false;
    }
  }

  Grid& grid_;
  Finder& finder_;
  const std::string& method_;
  Diagram* diagram_;
  Context& context_;
  std::exception_ptr refusal_;
};

}  // namespace

Outcome count_solutions(Grid& grid, Finder& finder, const Values& solution,
                        const std::string& method, Diagram* diagram, Context& context) {
  Race race(grid, finder, method, diagram, context);
  std::vector<Integer> counts;
  std::vector<Diagram::Node> nodes;
  try {
    for (const Part& part : Splitter(grid).split(grid.open_cells())) {
      Outcome outcome = race.count(part, solution, counts.emplace_back(1));
      counts.back() = std::move(outcome.ways);
      nodes.push_back(outcome.node);
    }
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    past_limit("{}; there are at least {} solutions", error.what(), product(counts, {}).get_str());
  }
  return {product(counts, {}),
          diagram != nullptr ? diagram->add_product(nodes) : Diagram::impossible};
}

}  // namespace tilecount::runs
