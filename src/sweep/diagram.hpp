#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "arith/random.hpp"
#include "runtime/resources.hpp"
#include "sweep/level.hpp"

namespace tilecount {

/// All the ways to do something, in one graph with no cycles: a node is a choice among labelled
/// edges, or all of several nodes at once. It counts them, draws them exactly uniformly, and tells
/// how many take each label. A node comes after those that it leads to.
class Diagram {
 public:
  using Node = std::uint32_t;
  using Edge = Level::Move;  ///< Its target is a node.
  using Weights = std::function<const Integer*(std::uint32_t label)>;
  using Scores = std::function<std::int64_t(std::uint32_t label)>;

  static constexpr Node impossible = 0;  ///< It has no way.
  static constexpr Node finished = 1;    ///< It has one, with no labels.

  /// Without weights, each edge stands for one way. With scores, a choice keeps only the edges
  /// towards the highest sum of them; it may then have no way, as those may all weigh 0.
  explicit Diagram(Resources& resources, Weights weights = {}, Scores scores = {});

  Node add_choice(std::span<const Edge> edges);
  /// A choice among very many edges, as a tree, so that a draw need not go through them all.
  Node add_balanced_choice(std::vector<Edge> edges, std::uint32_t neutral_label);
  Node add_product(std::span<const Node> parts);
  /// The paths through a machine.
  Node add_paths(Machine& machine);

  [[nodiscard]] Integer ways(Node node) const;
  /// The labels of one way, for a machine in the order of its steps. The node must have a way.
  [[nodiscard]] std::vector<std::uint32_t> draw(Node root, Dice& dice) const;
  /// For each label up to the largest in use, how often the ways of `root` take it.
  [[nodiscard]] std::vector<Integer> flows(Node root) const;

  /// The labels of each way in turn, whatever it weighs, in a diagram with no products.
  class Paths {
   public:
    Paths(const Diagram& diagram, Node root)
        : diagram_(diagram), next_(diagram.ways(root) == 0 ? impossible : root) {}
    std::optional<std::vector<std::uint32_t>> next();

   private:
    const Diagram& diagram_;
    Node next_;                                // where the path goes on
    std::vector<std::span<const Edge>> path_;  // from each edge taken, to the node's last
  };

 private:
  static constexpr std::uint32_t joins = ~0U;  // the label of a product's edges

  [[nodiscard]] std::span<const Edge> edges_of(Node node) const {
    return {edges_.data() + edge_starts_[node], edges_.data() + edge_starts_[node + 1]};
  }
  mpz_srcptr view(Node node, mpz_ptr storage) const;
  void weigh(const Edge& edge, Integer& result) const;
  Node close_node();

  Resources& resources_;
  Weights weights_;
  Scores scores_;
  std::vector<std::int64_t> best_scores_{0, 0};  // for each node, if there are scores
  mutable Booking booking_;
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> edge_starts_{0};
  std::vector<Word> limbs_;
  std::vector<std::uint32_t> limb_starts_{0};
  Integer sum_;
  Integer term_;
};

}  // namespace tilecount
