// The search suits parts with few solutions or that soon fall apart, and the sweep those that are
// narrow or have simple clues. Nothing tells which beforehand, so each gets equal and growing
// turns.

#include "methods/runs/race.hpp"

#include <algorithm>
#include <cmath>

#include "methods/runs/cell_machine.hpp"
#include "methods/runs/part_counter.hpp"
#include "runtime/costs.hpp"
#include "runtime/fail.hpp"
#include "sweep/machine_sweep.hpp"

namespace tilecount::runs {
namespace {

/// The count of one part. Ranks share the sweep, and each makes the search for itself.
class Race {
 public:
  Race(Grid& grid, Finder& finder, const Part& part, Values solution, const std::string& method,
       Diagram* diagram, Context& context)
      : grid_(grid),
        finder_(finder),
        part_(part),
        solution_(std::move(solution)),
        diagram_(diagram),
        context_(context),
        resumable_(context),
        may_sweep_(method != "search") {
    if (method != "sweep" && part.cells.size() * (grid.colours() - 1) <= PartCounter::most_cells)
      search_.emplace(grid, finder, diagram, context);
  }

  /// `least` rises as the search goes on.
  Outcome run(Integer& least) {
    constexpr double longest_turn = 0.5;
    for (double turn = 1e-3; search_ || may_sweep_; turn = std::min(2 * turn, longest_turn)) {
      if (std::optional<Outcome> outcome = search_for(turn, least)) return *outcome;
      if (std::optional<Outcome> outcome = sweep_for(turn)) return *outcome;
    }
    if (refusal_) std::rethrow_exception(refusal_);
    past_limit("the search takes parts of at most {} open cells; the sweep may help",
               PartCounter::most_cells / (grid_.colours() - 1));
  }

 private:
  std::optional<Outcome> search_for(double turn, Integer& least) {
    if (!search_) return std::nullopt;
    const std::size_t trail = grid_.trail().size();
    PartCounter::Tally tally{0, false};
    // One hard question may need longer than a turn, but CaDiCaL keeps what it has learnt.
    if (!survives([&] { tally = search_->count(part_, solution_, finder_.work() + turn); }))
      search_.reset();
    grid_.undo_to(trail);
    least = std::max(least, tally.ways);
    const Packet own = tally.is_complete ? Packet().add_integers({&tally.ways, 1}) : Packet();
    for (const Packet& found : context_.team().gather(own)) {
      if (!found.words.empty()) return Outcome{PacketReader(found).integers().front(), tally.node};
    }
    pause_if_due();
    return std::nullopt;
  }

  std::optional<Outcome> sweep_for(double turn) {
    for (sweep_time_ += turn; may_sweep_ && sweep_time_ > 0;) {
      may_sweep_ = survives([&] { take_step(); });
      if (!may_sweep_) sweep_.reset();
      if (sweep_ && sweep_->is_done()) {
        return Outcome{sweep_->total(),
                       diagram_ != nullptr ? diagram_->add_paths(*machine_) : Diagram::impossible};
      }
      pause_if_due();
    }
    return std::nullopt;
  }

  void take_step() {
    if (!sweep_) {
      sweep_.emplace(machine_.emplace(grid_, part_.cells),
                     std::log2(grid_.colours()) * static_cast<double>(part_.cells.size()),
                     context_);
      sweep_->resume(resumable_);
    }
    const auto words = static_cast<double>(sweep_->states() * sweep_->entry_words());
    sweep_time_ -= cost::nonogram_step + cost::nonogram_state_word * words / context_.ranks();
    // A sweep that is this wide so early would only take memory from the search.
    if (search_ && sweep_->states() > 4'000'000 && 6 * sweep_->position() < sweep_->length())
      past_limit("the sweep is too wide");
    sweep_->step(0);
  }

  void pause_if_due() {
    if (resumable_.any_wants_pause())
      resumable_.pause([&] { return sweep_ ? sweep_->save(resumable_) : Records(); });
  }

  // False if it ran out of memory, which leaves the field to the other method.
  bool survives(const std::function<void()>& turn) {
    const std::exception_ptr refusal = context_.refusal_of(turn);
    if (refusal) refusal_ = refusal;
    return !refusal;
  }

  Grid& grid_;
  Finder& finder_;
  const Part& part_;
  Values solution_;
  Diagram* diagram_;
  Context& context_;
  Resumable resumable_;
  std::optional<PartCounter> search_;
  std::optional<CellMachine> machine_;
  std::optional<MachineSweep> sweep_;
  bool may_sweep_;
  double sweep_time_ = 0;
  std::exception_ptr refusal_;
};

}  // namespace

Outcome count_solutions(Grid& grid, Finder& finder, const Values& solution,
                        const std::string& method, const std::string& record, Diagram* diagram,
                        Context& context) {
  std::vector<Integer> counts;
  std::vector<Diagram::Node> nodes;
  try {
    for (const Part& part : Splitter(grid).split(grid.open_cells())) {
      const std::string name = Packet().add_list(part.cells).add_text(part.key).digest();
      Integer& least = counts.emplace_back(1);
      const Packet ways = run_once(fmt::format("{}/{}", record, name), context, [&] {
        const Outcome outcome =
            Race(grid, finder, part, solution, method, diagram, context).run(least);
        nodes.push_back(outcome.node);
        return Packet().add_integers({&outcome.ways, 1});
      });
      least = PacketReader(ways).integers().at(0);
    }
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    past_limit("{}; there are at least {} solutions", error.what(), product(counts, {}).get_str());
  }
  return {product(counts, {}),
          diagram != nullptr ? diagram->add_product(nodes) : Diagram::impossible};
}

}  // namespace tilecount::runs
