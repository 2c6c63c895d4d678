// A diagram holds very many ways in little room, as those that end alike share their ends. Counting
// the ways from each node once gives exactly uniform draws. Counting the ways to each node as well
// gives, for each edge, how many take it.

#include "sweep/diagram.hpp"

#include <algorithm>

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

/// The moves of one step, state by state.
struct StepMoves {
  std::vector<std::uint32_t> starts{0};
  std::vector<Diagram::Edge> edges;

  [[nodiscard]] std::size_t bytes() const { return 8 * edges.size() + 6 * starts.size(); }

  void add_state(std::span<const Level::Move> moves) {
    edges.insert(edges.end(), moves.begin(), moves.end());
    if (edges.size() >> 31 != 0)
      past_limit("one step has over 2^31 moves; a smaller job would help");
    starts.push_back(static_cast<std::uint32_t>(edges.size()));
  }
};

}  // namespace

Diagram::Diagram(Resources& resources, Weights weights, Scores scores)
    : resources_(resources),
      weights_(std::move(weights)),
      scores_(std::move(scores)),
      booking_(resources) {
  edge_starts_ = {0, 0, 0};
  limbs_ = {1};
  limb_starts_ = {0, 0, 1};
}

mpz_srcptr Diagram::view(Node node, mpz_ptr storage) const {
  return mpz_roinit_n(storage, limbs_.data() + limb_starts_[node],
                      limb_starts_[node + 1] - limb_starts_[node]);
}

Integer Diagram::ways(Node node) const {
  mpz_t storage;
  return Integer(view(node, storage));
}

void Diagram::weigh(const Edge& edge, Integer& result) const {
  mpz_t storage;
  mpz_set(result.get_mpz_t(), view(edge.target, storage));
  if (const Integer* weight = weights_ ? weights_(edge.label) : nullptr) result *= *weight;
}

Diagram::Node Diagram::close_node() {
  const Word* limbs = mpz_limbs_read(sum_.get_mpz_t());
  limbs_.insert(limbs_.end(), limbs, limbs + mpz_size(sum_.get_mpz_t()));
  if (std::max(edges_.size(), limbs_.size()) >> 32 != 0) {
    past_limit("all the ways do not fit in a graph of 2^32 edges; a smaller job would help");
  }
  edge_starts_.push_back(static_cast<std::uint32_t>(edges_.size()));
  limb_starts_.push_back(static_cast<std::uint32_t>(limbs_.size()));
  if (edge_starts_.size() % 1024 == 0) {
    resources_.poll();
    booking_.raise_to(8 * (edges_.capacity() + limbs_.capacity() + edge_starts_.capacity() +
                           best_scores_.capacity()));
  }
  return static_cast<Node>(edge_starts_.size() - 2);
}

Diagram::Node Diagram::add_choice(std::span<const Edge> edges) {
  const auto score_of = [&](const Edge& edge) {
    return scores_(edge.label) + best_scores_[edge.target];
  };
  std::optional<std::int64_t> best;
  for (const Edge& edge : scores_ ? edges : std::span<const Edge>()) {
    if (edge.target != impossible) best = std::max(best, std::optional(score_of(edge)));
  }
  sum_ = 0;
  for (const Edge& edge : edges) {
    if (edge.target == impossible || (best && score_of(edge) < best)) continue;
    weigh(edge, term_);
    if (term_ != 0) edges_.push_back(edge);
    sum_ += term_;
  }
  if (best) best_scores_.push_back(*best);
  return sum_ == 0 && !best ? impossible : close_node();
}

Diagram::Node Diagram::add_balanced_choice(std::vector<Edge> edges, std::uint32_t neutral_label) {
  constexpr std::size_t fan = 16;
  while (edges.size() > fan) {
    std::vector<Edge> above;
    for (std::size_t i = 0; i < edges.size(); i += fan) {
      above.push_back({neutral_label,
                       add_choice(std::span(edges).subspan(i, std::min(fan, edges.size() - i)))});
    }
    edges = std::move(above);
  }
  return add_choice(edges);
}

Diagram::Node Diagram::add_product(std::span<const Node> parts) {
  if (std::ranges::count(parts, impossible) > 0) return impossible;
  if (parts.size() <= 1) return parts.empty() ? finished : parts.front();
  sum_ = 1;
  for (const Node part : parts) {
    edges_.push_back({joins, part});
    sum_ *= ways(part);
  }
  return close_node();
}

Diagram::Node Diagram::add_paths(Machine& machine) {
  Level level(machine.start());
  Level next(machine.start().size());
  std::vector<StepMoves> steps(machine.steps());
  Booking booking(resources_);
  std::size_t bytes = 0;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    machine.prepare(step);
    StepMoves& moves = steps[step];
    level.explore(
        0, [&](const Word* key, Successors& successors) { machine.expand(step, key, successors); },
        next,
        [&](std::span<const Level::Move> row) {
          moves.add_state(row);
          if (moves.starts.size() % 4096 != 2) return true;
          resources_.poll();
          booking.raise_to(bytes + 2 * moves.bytes() + level.bytes() + 2 * next.bytes());
          return true;
        });
    moves.edges.shrink_to_fit();
    bytes += moves.bytes();
    std::swap(level, next);
    next.clear();
    resources_.advance(0.8 / static_cast<double>(steps.size()));
  }
  std::vector<Node> nodes(level.size(), finished);
  for (; !steps.empty(); steps.pop_back()) {
    auto& [starts, edges] = steps.back();
    for (Edge& edge : edges) edge.target = nodes[edge.target];
    nodes.resize(starts.size() - 1);
    for (std::size_t i = 0; i < nodes.size(); ++i)
      nodes[i] = add_choice({edges.data() + starts[i], edges.data() + starts[i + 1]});
    booking.set(level.bytes() + next.bytes() + (bytes -= steps.back().bytes()));
  }
  return nodes.front();
}

std::vector<std::uint32_t> Diagram::draw(Node root, Dice& dice) const {
  std::vector<std::uint32_t> labels;
  Integer term;
  for (std::vector<Node> pending{root}; !pending.empty();) {
    Node node = pending.back();
    pending.pop_back();
    // A ticket that is uniform at one node stays so at the next, if no weight comes between.
    Integer ticket = dice.below(ways(node));
    while (node != finished && edges_of(node).front().label != joins) {
      const Edge* edge = edges_of(node).data();
      for (weigh(*edge, term); ticket >= term; weigh(*++edge, term)) ticket -= term;
      labels.push_back(edge->label);
      node = edge->target;
      if (weights_) ticket %= ways(node);
    }
    for (const Edge& part : edges_of(node)) pending.push_back(part.target);
  }
  return labels;
}

std::optional<std::vector<std::uint32_t>> Diagram::Paths::next() {
  if (next_ == impossible) return std::nullopt;
  for (; next_ != finished; next_ = path_.back().front().target)
    path_.push_back(diagram_.edges_of(next_));
  std::vector<std::uint32_t> labels;
  labels.reserve(path_.size());
  for (const std::span<const Edge> edges : path_) labels.push_back(edges.front().label);
  while (!path_.empty() && path_.back().size() == 1) path_.pop_back();
  next_ = path_.empty() ? impossible : (path_.back() = path_.back().subspan(1)).front().target;
  return labels;
}

std::vector<Integer> Diagram::flows(Node root) const {
  Booking booking(resources_);
  booking.set(sizeof(Integer) * root);
  std::vector<Integer> by_label;
  std::vector<Integer> ways_in(root + 1);  // freed as they are used up
  ways_in[root] = 1;
  Integer term;
  for (Node node = root; node > finished; --node) {
    if (node % 4096 == 0) resources_.poll();
    const Integer in = std::move(ways_in[node]);
    for (const Edge& edge : in == 0 ? std::span<const Edge>() : edges_of(node)) {
      if (edge.label == joins) {
        ways_in[edge.target] += in * (ways(node) / ways(edge.target));
        continue;
      }
      const Integer* weight = weights_ ? weights_(edge.label) : nullptr;
      ways_in[edge.target] += weight != nullptr ? term = in * *weight : in;
      if (edge.label >= by_label.size()) by_label.resize(edge.label + 1);
      weigh(edge, term);
      mpz_addmul(by_label[edge.label].get_mpz_t(), in.get_mpz_t(), term.get_mpz_t());
    }
  }
  return by_label;
}

}  // namespace tilecount
