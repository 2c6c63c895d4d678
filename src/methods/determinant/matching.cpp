// Bipartite matching by push and relabel. Each black cell has a lower bound on its distance, along
// alternating paths, to a free black cell. A free white cell takes its nearest neighbour and so
// frees that one's partner, which walks on. A search from the free black cells makes the distances
// true again whenever the walks have cost as much as it does.

#include "methods/determinant/matching.hpp"

#include <algorithm>
#include <utility>

namespace tilecount::determinant {
namespace {

class Matcher {
 public:
  explicit Matcher(const Graph& graph)
      : graph_(graph), partner_(graph.size(), no_cell), distance_(graph.size()) {}

  std::optional<std::vector<std::uint32_t>> run(Monitor& monitor) {
    pair_greedily();
    while (!free_whites_.empty()) {
      monitor.poll();
      measure_distances();
      for (std::size_t pushes = 0; !free_whites_.empty() && pushes <= graph_.size() / 4;) {
        pushes += free_whites_.size();
        if (!push_all()) return std::nullopt;
      }
    }
    return std::move(partner_);
  }

  /// After a failed run: the white cells on alternating paths from the one that was stuck.
  std::vector<std::uint32_t> crowded() const {
    std::vector<std::uint32_t> whites{stuck_};
    std::vector<bool> is_seen(graph_.size());
    for (std::size_t next = 0; next < whites.size(); ++next) {
      for (const std::uint32_t black : graph_.neighbours(whites[next])) {
        if (black == no_cell || is_seen[black]) continue;
        is_seen[black] = true;
        whites.push_back(partner_[black]);
      }
    }
    return whites;
  }

 private:
  static constexpr std::uint32_t unreachable = no_cell - 1;

  void pair_if_free(std::uint32_t cell, std::uint32_t other) {
    if (other == no_cell || partner_[cell] != no_cell || partner_[other] != no_cell) return;
    partner_[cell] = other;
    partner_[other] = cell;
  }

  void pair_greedily() {
    for (std::uint32_t cell = 0; cell < graph_.size(); ++cell) {
      if (graph_.starts_pair(cell)) pair_if_free(cell, graph_.right(cell));
    }
    for (std::uint32_t cell = 0; cell < graph_.size(); ++cell) {
      pair_if_free(cell, graph_.down(cell));
      if (partner_[cell] != no_cell) continue;
      (graph_.is_white(cell) ? free_whites_ : free_blacks_).push_back(cell);
    }
  }

  void measure_distances() {
    std::erase_if(free_blacks_, [&](std::uint32_t cell) { return partner_[cell] != no_cell; });
    std::ranges::fill(distance_, unreachable);
    for (const std::uint32_t cell : free_blacks_) distance_[cell] = 0;
    queue_ = free_blacks_;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const std::uint32_t black = queue_[next];
      for (const std::uint32_t white : graph_.neighbours(black)) {
        const std::uint32_t further = white == no_cell ? no_cell : partner_[white];
        if (further == no_cell || distance_[further] != unreachable) continue;
        distance_[further] = distance_[black] + 1;
        queue_.push_back(further);
      }
    }
  }

  // False if some white cell can reach no free black one.
  bool push_all() {
    std::size_t still_free = 0;
    for (const std::uint32_t white : free_whites_) {
      std::uint32_t nearest = no_cell;
      std::uint32_t least = unreachable;
      std::uint32_t second_least = unreachable;
      for (const std::uint32_t black : graph_.neighbours(white)) {
        if (black == no_cell) continue;
        second_least = std::min(second_least, std::max(least, distance_[black]));
        if (distance_[black] < least) nearest = black;
        least = std::min(least, distance_[black]);
      }
      stuck_ = white;
      if (nearest == no_cell) return false;
      distance_[nearest] = std::min(second_least + 1, unreachable);
      partner_[white] = nearest;
      const std::uint32_t evicted = std::exchange(partner_[nearest], white);
      if (evicted == no_cell) continue;
      partner_[evicted] = no_cell;
      free_whites_[still_free++] = evicted;
    }
    free_whites_.resize(still_free);
    return true;
  }

  const Graph& graph_;
  std::uint32_t stuck_ = no_cell;
  std::vector<std::uint32_t> partner_;
  std::vector<std::uint32_t> distance_;
  std::vector<std::uint32_t> free_whites_;
  std::vector<std::uint32_t> free_blacks_;
  std::vector<std::uint32_t> queue_;
};

}  // namespace

std::optional<std::vector<std::uint32_t>> find_tiling(const Graph& graph, Monitor& monitor,
                                                      std::vector<std::uint32_t>* crowded) {
  Matcher matcher(graph);
  std::optional<std::vector<std::uint32_t>> partners = matcher.run(monitor);
  if (!partners && crowded != nullptr) *crowded = matcher.crowded();
  return partners;
}

}  // namespace tilecount::determinant
