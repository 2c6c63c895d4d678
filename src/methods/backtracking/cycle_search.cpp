// Lists loops by taking or banning one edge after another. A path is a loop through one more cell,
// the hub, which is joined to those where it may end.
//
// After each choice, whatever the degrees force is done, and an edge that would close a loop too
// early is banned. One line grows at its head: by the shortest way to its tail or, if it must visit
// all cells, to the neighbour with the fewest edges left (Warnsdorff's rule). After a dead end, all
// that the line needs must still be within its reach.

#include "arith/random.hpp"
#include "methods/backtracking/line_search.hpp"

namespace tilecount {
namespace {

class CycleSearch final : public Enumerator {
 public:
  CycleSearch(const LineInstance& lines, const Cover& graph, std::uint64_t seed,
              const Choices& hint)
      : is_single_(lines.kind != Lines::Kind::cycles),
        is_spanning_(lines.is_spanning),
        own_edges_(graph.placements.size()),
        ends_(edges_with_hub(lines, graph)),
        nodes_(graph.cells + (lines.kind == Lines::Kind::path ? 1 : 0)),
        edges_at_(nodes_.size(),
                  [&](const auto& add) {
                    for (std::size_t dart = 0; dart < 2 * ends_.size(); ++dart)
                      add(ends_[dart / 2][dart % 2], dart / 2);
                  }),
        states_(ends_.size()),
        is_hinted_(ends_.size()),
        distances_(nodes_.size()),
        dice_(seed, 0),
        shuffles_(seed != 0) {
    mark(hint);
    const std::vector<std::uint32_t> path_ends = lines.ends();
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      nodes_[node] = {0, static_cast<std::uint32_t>(edges_at_[node].size()), node,
                      is_spanning_ || node == graph.cells};
      unvisited_ += nodes_[node].is_needed ? 1 : 0;
      changed_.push_back(node);
    }
    start_ = nodes_.size() > graph.cells ? static_cast<std::uint32_t>(graph.cells)
             : shuffles_ ? static_cast<std::uint32_t>(dice_.below(std::uint64_t{graph.cells}))
                         : 0;
    for (std::uint32_t i = 0; i < path_ends.size() && is_alive_; ++i)
      is_alive_ = take(static_cast<std::uint32_t>(own_edges_ + i));
  }

  Outcome run(std::uint64_t limit) override {
    while (work_ < limit) {
      if (!is_alive_ && !backtrack()) return Outcome::exhausted;
      is_alive_ = propagate();
      const std::uint32_t edge = is_alive_ && is_closed_ == 0 ? choose() : none;
      if (edge != none) {
        choices_.push_back({edge, trail_.size()});
        is_alive_ = take(edge);
        continue;
      }
      const bool is_a_way = is_alive_ && (is_closed_ != 0 || !is_single_);
      is_alive_ = false;
      if (is_a_way) return Outcome::found;
    }
    return Outcome::paused;
  }

  [[nodiscard]] Choices tiling() const override {
    Choices edges;
    for (std::uint32_t edge = 0; edge < own_edges_; ++edge) {
      if (states_[edge] == taken) edges.push_back(edge);
    }
    return edges;
  }

 private:
  using Ends = std::vector<std::array<std::uint32_t, 2>>;
  using Merit = std::array<std::int64_t, 3>;
  static constexpr std::uint32_t none = ~0U;
  enum State : std::uint32_t { open, taken, banned };

  struct Node {
    std::uint32_t degree;
    std::uint32_t open_edges;
    std::uint32_t mate;  ///< The other end of its line, unless it is in the middle of one.
    bool is_needed;
  };
  struct Choice {
    std::uint32_t edge;
    std::size_t trail_size;
  };

  // The hub's edges to the fixed ends come first.
  static Ends edges_with_hub(const LineInstance& lines, const Cover& graph) {
    Ends ends;
    for (std::size_t edge = 0; edge < graph.placements.size(); ++edge)
      ends.push_back(ends_of(graph, edge));
    const auto hub = static_cast<std::uint32_t>(graph.cells);
    const std::vector<std::uint32_t> fixed = lines.ends();
    for (const std::uint32_t cell : fixed) ends.push_back({cell, hub});
    const bool has_free_end = lines.kind == Lines::Kind::path && fixed.size() < 2;
    for (std::uint32_t cell = 0; cell < hub && has_free_end; ++cell) {
      if (std::ranges::count(fixed, cell) == 0) ends.push_back({cell, hub});
    }
    return ends;
  }

  [[nodiscard]] std::uint32_t beyond(std::uint32_t edge, std::uint32_t node) const {
    return ends_[edge][0] ^ ends_[edge][1] ^ node;
  }

  void set(std::uint32_t& place, std::uint32_t value) {
    trail_.emplace_back(&place, std::exchange(place, value));
    work_ += 3;
  }

  void settle(std::uint32_t edge, State state) {
    set(states_[edge], state);
    for (const std::uint32_t node : ends_[edge]) {
      set(nodes_[node].open_edges, nodes_[node].open_edges - 1);
      changed_.push_back(node);
    }
  }

  bool take(std::uint32_t edge) {
    const auto [a, b] = ends_[edge];
    if (nodes_[a].degree == 2 || nodes_[b].degree == 2) return false;
    const std::uint32_t one = nodes_[a].mate;
    const std::uint32_t other = nodes_[b].mate;
    settle(edge, taken);
    for (Node* node : {&nodes_[a], &nodes_[b]}) {
      set(loose_ends_, node->degree == 0 ? loose_ends_ + 1 : loose_ends_ - 1);
      if (node->degree == 0 && node->is_needed) set(unvisited_, unvisited_ - 1);
      set(node->degree, node->degree + 1);
    }
    if (one == b) {
      if (head_ == a || head_ == b) set(head_, none);
      if (is_single_) set(is_closed_, 1);
      return !is_single_ || (loose_ends_ == 0 && unvisited_ == 0);
    }
    set(nodes_[one].mate, other);
    set(nodes_[other].mate, one);
    has_distances_ = has_distances_ && head_ != none;
    if (head_ == none || head_ == a || head_ == b)
      set(head_, head_ == b ? one : head_ == a ? other : one);
    if (is_single_ && (loose_ends_ > 2 || unvisited_ > 0)) ban_between(one, other);
    return true;
  }

  void ban_between(std::uint32_t one, std::uint32_t other) {
    if (edges_at_[one].size() > edges_at_[other].size()) std::swap(one, other);
    for (const std::uint32_t edge : edges_at_[one]) {
      if (states_[edge] == open && beyond(edge, one) == other) settle(edge, banned);
    }
  }

  bool propagate() {
    while (!changed_.empty() && is_closed_ == 0) {
      const std::uint32_t index = changed_.back();
      changed_.pop_back();
      const Node& node = nodes_[index];
      const bool needs_two = node.is_needed || node.degree > 0;
      const std::uint32_t most = node.degree + node.open_edges;
      if (needs_two && most < 2) return false;
      const bool bans = node.degree == 2 || most < 2;
      if (node.open_edges == 0 || (!bans && (!needs_two || most > 2))) continue;
      for (const std::uint32_t edge : edges_at_[index]) {
        if (states_[edge] != open || is_closed_ != 0) continue;
        if (bans) settle(edge, banned);
        if (!bans && !take(edge)) return false;
      }
      work_ += edges_at_[index].size();
    }
    return true;
  }

  bool backtrack() {
    if (choices_.empty()) return false;
    const auto [edge, trail_size] = choices_.back();
    choices_.pop_back();
    for (; trail_.size() > trail_size; trail_.pop_back())
      *trail_.back().first = trail_.back().second;
    changed_.clear();
    settle(edge, banned);
    has_distances_ = false;
    return true;
  }

  // From the tail, but not through the head. Returns whether all that is needed can be reached.
  bool find_distances() {
    for (const std::uint32_t node : reached_) distances_[node] = 0;
    reached_.clear();
    std::uint32_t missing = unvisited_ + loose_ends_;
    const auto reach = [&](std::uint32_t node, std::uint32_t distance) {
      if (distances_[node] != 0) return;
      distances_[node] = distance;
      reached_.push_back(node);
      missing -= nodes_[node].is_needed || nodes_[node].degree > 0 ? 1 : 0;
    };
    reach(nodes_[head_].mate, 1);
    const auto is_done = [&] { return is_single_ ? missing == 0 : distances_[head_] != 0; };
    for (std::size_t next = 0; next < reached_.size() && !is_done(); ++next) {
      const std::uint32_t node = reached_[next];
      if (node == head_) continue;
      if (next > 0) reach(nodes_[node].mate, distances_[node] + 1);
      for (const std::uint32_t edge : edges_at_[node]) {
        if (states_[edge] == open) reach(beyond(edge, node), distances_[node] + 1);
      }
      work_ += 2 * edges_at_[node].size();
    }
    has_distances_ = true;
    return is_done();
  }

  // None if no edge is open, or if the line cannot be closed, which then is a dead end.
  std::uint32_t choose() {
    std::uint32_t node = head_;
    if (node == none) {
      const auto next = [&] {
        return static_cast<std::uint32_t>((start_ + passed_) % nodes_.size());
      };
      while (passed_ < nodes_.size() && nodes_[next()].open_edges == 0) set(passed_, passed_ + 1);
      if (passed_ == nodes_.size()) return none;
      node = next();
    } else if (!has_distances_ && !find_distances()) {
      is_alive_ = false;
      return none;
    }
    std::pair<Merit, std::uint32_t> best{{std::numeric_limits<std::int64_t>::max()}, none};
    for (const std::uint32_t edge : edges_at_[node]) {
      if (states_[edge] == open) best = std::min(best, {merit_of(edge, beyond(edge, node)), edge});
    }
    work_ += 4 * edges_at_[node].size();
    return best.second;
  }

  // The least goes first. A line that must visit all cells keeps away from its tail.
  Merit merit_of(std::uint32_t edge, std::uint32_t node) {
    if (is_hinted_[edge]) return {-1};
    const std::int64_t distance = distances_[node] == 0 ? none : distances_[node];
    const auto luck = static_cast<std::int64_t>(shuffles_ ? dice_.word() : 0);
    return is_spanning_ ? Merit{nodes_[node].open_edges, -distance, luck} : Merit{distance, luck};
  }

  // The ends of a path have their edges to the hub too.
  void mark(const Choices& hint) {
    std::vector<bool> is_an_end(nodes_.size());
    for (const std::uint32_t edge : hint) {
      is_hinted_[edge] = true;
      for (const std::uint32_t node : ends_[edge]) is_an_end[node].flip();
    }
    for (std::size_t edge = own_edges_; edge < ends_.size(); ++edge)
      is_hinted_[edge] = is_an_end[ends_[edge][0]];
  }

  bool is_single_;
  bool is_spanning_;
  std::size_t own_edges_;
  Ends ends_;
  std::vector<Node> nodes_;
  Lists edges_at_;
  std::vector<std::uint32_t> states_;
  std::vector<bool> is_hinted_;

  // These, the nodes and the states change through the trail.
  std::uint32_t loose_ends_ = 0;
  std::uint32_t unvisited_ = 0;  // among the nodes that are needed
  std::uint32_t head_ = none;
  std::uint32_t is_closed_ = 0;
  std::uint32_t passed_ = 0;  // nodes from `start_` on, which have no open edge

  std::vector<std::pair<std::uint32_t*, std::uint32_t>> trail_;  // each place, and its old value
  std::vector<Choice> choices_;
  std::vector<std::uint32_t> changed_;
  bool is_alive_ = true;
  std::vector<std::uint32_t> distances_;  // from 1; 0 for nodes that were not reached
  std::vector<std::uint32_t> reached_;
  bool has_distances_ = false;
  std::uint32_t start_ = 0;
  Dice dice_;
  bool shuffles_;
};

}  // namespace

std::unique_ptr<Enumerator> cycle_search(const LineInstance& lines, const Cover& graph,
                                         std::uint64_t seed, const Choices& hint) {
  return std::make_unique<CycleSearch>(lines, graph, seed, hint);
}

}  // namespace tilecount
