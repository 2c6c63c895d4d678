// Counts a nonogram's solutions as a #SAT solver would. Setting a cell often splits the open cells
// into independent parts, whose counts multiply. The same parts come up again and again, so their
// counts are remembered.

#include "methods/runs/part_counter.hpp"

namespace tilecount::runs {

PartCounter::Tally PartCounter::count_branch(const Part& part, Value value, Values& solution,
                                             double limit) {
  const std::size_t before = grid_.trail().size();
  const std::uint32_t cell = part.cells.front();
  Verdict verdict = grid_.assume(cell, value) ? Verdict::found : Verdict::none;
  std::vector<Part> parts;
  if (verdict == Verdict::found) parts = splitter_.split(part.cells);
  // The solution at hand has another colour here, so each new part needs one of its own.
  if (verdict == Verdict::found && (solution[cell] & value) == 0) {
    Cells unknown;
    for (const Part& rest : parts) {
      if (!known_.contains(rest.key))
        unknown.insert(unknown.end(), rest.cells.begin(), rest.cells.end());
    }
    verdict = finder_.find(unknown, solution, limit);
  }
  Tally tally{verdict == Verdict::found ? 1 : 0, verdict != Verdict::undecided};
  std::vector<Diagram::Node> nodes;
  for (std::size_t i = 0; i < parts.size() && verdict == Verdict::found; ++i) {
    const Tally factor = count(parts[i], solution, limit);
    tally.ways *= factor.ways;
    tally.is_complete = tally.is_complete && factor.is_complete;
    nodes.push_back(factor.node);
  }
  if (diagram_ != nullptr && verdict == Verdict::found && tally.is_complete) {
    tally.node = diagram_->add_product(nodes);
    for (const Grid::Change& change : std::span(grid_.trail()).subspan(before)) {
      if (!is_open(change.after) && change.after != empty)
        tally.node =
            diagram_->add_choice({{{grid_.label_of(change.cell, change.after), tally.node}}});
    }
  }
  grid_.undo_to(before);
  return tally;
}

PartCounter::Tally PartCounter::count(const Part& part, Values& solution, double limit) {
  if (const auto known = known_.find(part.key); known != known_.end()) return known->second;
  if (finder_.work() > limit) return {1, false};
  Values kept;
  kept.reserve(part.cells.size());
  for (const std::uint32_t cell : part.cells) kept.push_back(solution[cell]);

  Tally first = count_branch(part, kept.front(), solution, limit);
  if (!first.is_complete) return first;
  const Tally second =
      count_branch(part, grid_[part.cells.front()] & ~kept.front(), solution, limit);
  for (std::size_t i = 0; i < kept.size(); ++i) solution[part.cells[i]] = kept[i];
  Tally tally{first.ways + second.ways, second.is_complete};
  if (!tally.is_complete) return tally;
  if (diagram_ != nullptr) tally.node = diagram_->add_choice({{{0, first.node}, {0, second.node}}});
  remember(part, tally);
  return tally;
}

void PartCounter::remember(const Part& part, const Tally& tally) {
  constexpr std::size_t bytes_per_entry = 160;
  bytes_ += bytes_per_entry + part.key.size();
  booking_.raise_to(bytes_);
  known_.emplace(part.key, tally);
}

}  // namespace tilecount::runs
