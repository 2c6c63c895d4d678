#pragma once

#include "instance/task.hpp"

namespace tilecount::pfaffian {

using Vertex = std::uint32_t;
using Edge = std::array<Vertex, 2>;

/// Its perfect matchings are the tilings of a cover, one for one. Its first vertices are the cells,
/// and its first edges the placements.
struct Graph {
  std::size_t vertices = 0;
  std::vector<Edge> edges = {};
  Embedding embedding = {};

  /// For each vertex, 2e + i where it is end i of edge e, in rising order.
  [[nodiscard]] Lists darts() const;
  /// Where the dart leads to.
  [[nodiscard]] Vertex far_end(std::uint32_t dart) const { return edges[dart / 2][1 - dart % 2]; }
};

/// Whether each piece has two cells, and none is limited.
bool has_only_dimers(const Task& task);

/// The task must have only dimers. Absent if its instance has no embedding, and it is not planar.
std::optional<Graph> graph_of(const Task& task, Budget& budget);

/// Absent if there is none.
std::optional<Embedding> planar_embedding(const Graph& graph);

/// The same edges, with the vertices numbered anew: if they have two colours, one comes first.
/// That gathers the zeros of its matrix, which halves the work.
Graph sorted_by_colour(Graph graph);

/// Whether a permutation takes an odd number of swaps.
bool is_odd(std::vector<std::uint32_t> permutation);

}  // namespace tilecount::pfaffian
