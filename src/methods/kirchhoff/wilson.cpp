// Wilson's algorithm (1996): from each cell in turn, walk at random until the tree so far is met,
// and add the walk without its loops. A cell need only remember the edge by which it was last left.

#include "methods/kirchhoff/wilson.hpp"

#include "instance/line_instance.hpp"

namespace tilecount::kirchhoff {

Wilson::Wilson(const Cover& graph)
    : graph_(graph),
      edges_(placements_by_cell(graph)),
      sums_(graph.weight_indexes.empty() ? 0 : graph.cells) {
  for (std::size_t cell = 0; cell < sums_.size(); ++cell) {
    for (const std::uint32_t edge : edges_[cell]) sums_[cell] += graph.weight_of(edge).factor;
  }
}

std::uint32_t Wilson::random_edge_at(std::uint32_t cell, Dice& dice) const {
  const std::span<const std::uint32_t> edges = edges_[cell];
  if (sums_.empty()) return edges[dice.below(std::uint64_t{edges.size()})];
  Integer left = dice.below(sums_[cell]);
  return *std::ranges::find_if(
      edges, [&](std::uint32_t edge) { return (left -= graph_.weight_of(edge).factor) < 0; });
}

Choices Wilson::draw(Dice& dice, Monitor& monitor) const {
  Choices tree;
  std::vector<std::uint32_t> exits(graph_.cells);
  std::vector<bool> is_in_tree(graph_.cells);
  // Any root will do. Walks soonest find one that lies anywhere but in a corner.
  is_in_tree[dice.below(std::uint64_t{graph_.cells})] = true;
  std::uint16_t steps = 0;
  for (std::uint32_t start = 0; start < graph_.cells; ++start) {
    for (std::uint32_t cell = start; !is_in_tree[cell]; cell = across(graph_, exits[cell], cell)) {
      exits[cell] = random_edge_at(cell, dice);
      if (++steps == 0) monitor.poll();
    }
    for (std::uint32_t cell = start; !is_in_tree[cell]; cell = across(graph_, exits[cell], cell)) {
      is_in_tree[cell] = true;
      tree.push_back(exits[cell]);
    }
  }
  return tree;
}

}  // namespace tilecount::kirchhoff
