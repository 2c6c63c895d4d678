// Boards whose cells have names in place of positions. They are held as one column of cells.

#include <algorithm>

#include "runtime/fail.hpp"
#include "tilecount/board.hpp"

namespace tilecount {

Board Board::of_graph(EdgeList graph) {
  for (const auto& [one, other] : graph.edges) {
    if (std::max(one, other) >= graph.vertices.size()) bad_input("an edge ends at no vertex");
    if (one == other) bad_input("the edge from '{}' to itself is a loop", graph.vertices[one]);
  }
  if (!graph.weights.empty() && graph.weights.size() != graph.edges.size())
    bad_input("give a weight for each edge, or none");
  Board board = rectangle(graph.vertices.size(), 1);
  board.graph_ = std::make_shared<const EdgeList>(std::move(graph));
  return board;
}

Board Board::of_exact_cover(ExactCover problem) {
  std::vector<const ExactCover::Option*> last_user(problem.primary.size() +
                                                   problem.secondary.size());
  for (const ExactCover::Option& option : problem.options) {
    for (const auto& [item, colour] : option.uses) {
      if (item >= last_user.size()) bad_input("the option '{}' has an unknown item", option.name);
      if (last_user[item] == &option) bad_input("the option '{}' has an item twice", option.name);
      if (item < problem.primary.size() && colour != 0)
        bad_input("the option '{}' colours a primary item", option.name);
      last_user[item] = &option;
    }
  }
  Board board = rectangle(problem.primary.size(), 1);
  board.exact_cover_ = std::make_shared<const ExactCover>(std::move(problem));
  return board;
}

const std::vector<std::string>* Board::cell_names() const {
  if (exact_cover_) return &exact_cover_->primary;
  return graph_ ? &graph_->vertices : nullptr;
}

}  // namespace tilecount
