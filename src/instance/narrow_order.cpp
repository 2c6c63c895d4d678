// A sweep keeps up to 2^w states, where w counts the cells on its frontier: those not yet taken
// that share a placement with one that is. The least possible peak of w is the pathwidth, which is
// NP-hard to find. This is a beam search (Inoue and Minato, 2016): it grows many orders a cell at a
// time, and keeps those with the smallest frontiers. The beam widens for as long as the search
// stays cheap beside the sweep. Two plain orders compete with it: breadth first, which suits grids,
// and depth first, which suits trees.

#include "instance/narrow_order.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "arith/random.hpp"

namespace tilecount {
namespace {

using Cells = std::vector<std::uint32_t>;

std::vector<Cells> neighbours_of(const Cover& cover) {
  const Lists by_cell = placements_by_cell(cover);
  std::vector<Cells> neighbours(cover.cells);
  std::vector<std::size_t> seen_from(cover.cells, cover.cells);
  for (std::size_t cell = 0; cell < cover.cells; ++cell) {
    seen_from[cell] = cell;
    for (const std::uint32_t placement : by_cell[cell]) {
      for (const std::uint32_t other : cover.cells_of(cover.placements[placement])) {
        if (std::exchange(seen_from[other], cell) != cell) neighbours[cell].push_back(other);
      }
    }
  }
  return neighbours;
}

double states_at(std::size_t width) {
  return std::ldexp(1.0, static_cast<int>(std::min<std::size_t>(width, 900)));
}

double states_in(const Cells& order, const std::vector<Cells>& neighbours) {
  std::vector<bool> reached(order.size());
  std::size_t width = 0;
  double states = 0;
  for (const std::uint32_t cell : order) {
    if (reached[cell]) --width;
    reached[cell] = true;
    for (const std::uint32_t other : neighbours[cell]) {
      if (!reached[other]) ++width;
      reached[other] = true;
    }
    states += states_at(width);
  }
  return states;
}

// Through the tree of a breadth-first search, the smallest branch first. On a tree of n cells, at
// most log n forks then have branches waiting.
Cells depth_first(const Cells& breadth_first, const std::vector<Cells>& neighbours) {
  std::vector<Cells> children(neighbours.size());
  std::vector<bool> reached(neighbours.size());
  Cells pending;
  for (const std::uint32_t cell : breadth_first) {
    if (!reached[cell]) pending.push_back(cell);
    reached[cell] = true;
    for (const std::uint32_t other : neighbours[cell]) {
      if (!reached[other]) children[cell].push_back(other);
      reached[other] = true;
    }
  }
  std::vector<std::size_t> sizes(neighbours.size(), 1);
  for (std::size_t left = breadth_first.size(); left > 0; --left) {
    const std::uint32_t cell = breadth_first[left - 1];
    for (const std::uint32_t child : children[cell]) sizes[cell] += sizes[child];
    std::ranges::stable_sort(children[cell], std::greater{},
                             [&](std::uint32_t child) { return sizes[child]; });
  }
  Cells order;
  while (!pending.empty()) {
    order.push_back(pending.back());
    pending.pop_back();
    std::ranges::copy(children[order.back()], std::back_inserter(pending));
  }
  return order;
}

/// The start of an order.
struct Prefix {
  std::vector<bool> reached;  ///< Taken, or on the frontier.
  Cells frontier = {};
  double states = 0;       ///< The sum of 2^w so far.
  std::uint64_t hash = 0;  ///< Of the set of cells taken.

  void take(std::uint32_t cell, const Cells& neighbours) {
    std::erase(frontier, cell);
    reached[cell] = true;
    for (const std::uint32_t other : neighbours) {
      if (!reached[other]) frontier.push_back(other);
      reached[other] = true;
    }
    states += states_at(frontier.size());
  }
};

/// A prefix and one more cell. The better sorts first.
struct Step {
  std::size_t width;
  double states;
  std::uint32_t prefix;
  std::uint32_t cell;

  friend auto operator<=>(const Step&, const Step&) = default;
};

class BeamSearch {
 public:
  explicit BeamSearch(const std::vector<Cells>& neighbours)
      : neighbours_(neighbours), all_(neighbours.size()) {
    std::iota(all_.begin(), all_.end(), 0U);
    Dice dice(0, 0);
    for (std::size_t cell = 0; cell < all_.size(); ++cell) hashes_.push_back(dice.word());
  }

  /// Roughly the nanoseconds of all runs so far.
  [[nodiscard]] double work() const { return work_; }

  Cells run(std::size_t beam) {
    std::vector<Prefix> prefixes{{std::vector<bool>(all_.size())}};
    std::vector<std::vector<Step>> history;
    while (history.size() < all_.size()) {
      std::vector<Prefix> longer;
      std::unordered_set<std::uint64_t> known;
      std::vector<Step>& kept = history.emplace_back();
      for (const Step& step : steps_from(prefixes)) {
        const std::uint64_t hash = prefixes[step.prefix].hash ^ hashes_[step.cell];
        if (!known.insert(hash).second) continue;
        kept.push_back(step);
        longer.push_back(prefixes[step.prefix]);
        longer.back().take(step.cell, neighbours_[step.cell]);
        longer.back().hash = hash;
        if (longer.size() == beam) break;
      }
      const std::size_t work_per_copy = 200 + all_.size() / 64;
      work_ += static_cast<double>(longer.size() * work_per_copy);
      prefixes = std::move(longer);
    }
    Cells order(all_.size());
    for (std::size_t length = order.size(), best = 0; length-- > 0;) {
      order[length] = history[length][best].cell;
      best = history[length][best].prefix;
    }
    return order;
  }

 private:
  std::vector<Step> steps_from(const std::vector<Prefix>& prefixes) {
    std::vector<Step> steps;
    for (std::uint32_t index = 0; index < prefixes.size(); ++index) {
      const Prefix& prefix = prefixes[index];
      const bool starts_part = prefix.frontier.empty();
      for (const std::uint32_t cell : starts_part ? all_ : prefix.frontier) {
        if (starts_part && prefix.reached[cell]) continue;
        std::size_t width = starts_part ? 0 : prefix.frontier.size() - 1;
        for (const std::uint32_t other : neighbours_[cell]) width += prefix.reached[other] ? 0 : 1;
        steps.push_back({width, prefix.states, index, cell});
        work_ += static_cast<double>(100 + 2 * neighbours_[cell].size());
      }
    }
    std::sort(steps.begin(), steps.end());
    return steps;
  }

  const std::vector<Cells>& neighbours_;
  Cells all_;
  std::vector<std::uint64_t> hashes_;
  double work_ = 0;
};

}  // namespace

SweepOrder narrow_order(const Cover& cover, double stake, double effort) {
  constexpr std::size_t most_cells = 2000;  // the search is quadratic, or worse
  constexpr double most_pairs = 1e8;
  const double most_nanoseconds = std::min(3e9, 3e7 * stake);
  constexpr double hopeless_states = 1e18;
  constexpr double share_for_search = 0.3;  // a state costs about a nanosecond, or more
  constexpr std::size_t widest_beam = 1024;
  SweepOrder best = outwards(cover);
  best.name = narrow_name;
  double pairs = 0;
  for (const Placement& placement : cover.placements) pairs += std::pow(placement.size, 2);
  if (pairs > most_pairs) return best;
  const std::vector<Cells> neighbours = neighbours_of(cover);
  double states = states_in(best.cells, neighbours);
  const auto consider = [&](Cells order) {
    const double found = states_in(order, neighbours);
    if (found < states) best.cells = std::move(order);
    states = std::min(states, found);
  };
  consider(depth_first(best.cells, neighbours));
  if (cover.cells > most_cells) return best;
  BeamSearch search(neighbours);
  for (std::size_t beam = 1; beam <= widest_beam; beam *= 4) {
    consider(search.run(beam));
    const double budget = std::min(effort * share_for_search * states, most_nanoseconds);
    if (4 * search.work() > (states > hopeless_states ? budget / 100 : budget)) break;
  }
  return best;
}

}  // namespace tilecount
