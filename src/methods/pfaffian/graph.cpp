// Tilings by dominoes are the perfect matchings of a graph. Where a mirror cuts dominoes in half,
// the cells along it may also stay single. If those lie around one face, a chain of triangles
// through that face takes them up.

#include "methods/pfaffian/graph.hpp"

#include <algorithm>

namespace tilecount::pfaffian {
namespace {

// A matching takes one or all three of the edges that leave a triangle. So whichever cells stay
// single, there is just one way to go on along the chain.
void put_chain_for_apex(Graph& graph, std::vector<std::uint32_t> spokes) {
  std::ranges::sort(spokes, {},
                    [&](std::uint32_t edge) { return graph.embedding.places[edge][1]; });
  auto corner = static_cast<Vertex>(graph.vertices - 1);
  for (const std::uint32_t spoke : spokes) {
    if (spoke != spokes.front()) graph.edges.push_back({corner - 1, corner + 1});
    graph.edges[spoke][1] = corner;
    graph.edges.insert(graph.edges.end(),
                       {{corner, corner + 1}, {corner + 1, corner + 2}, {corner + 2, corner}});
    corner += 3;
  }
  if (corner % 2 != 0) graph.edges.push_back({corner - 1, corner});
  graph.vertices = corner + corner % 2;
}

}  // namespace

Lists Graph::darts() const {
  return {vertices, [&](const auto& add) {
            for (std::size_t dart = 0; dart < 2 * edges.size(); ++dart)
              add(edges[dart / 2][dart % 2], dart);
          }};
}

bool has_only_dimers(const Task& task) {
  return !task.limits_copies() &&
         std::ranges::all_of(task.instance->stocks, [](const Stock& stock) {
           return !stock.is_usable() || stock.size == 2;
         });
}

std::optional<Graph> graph_of(const Task& task, Budget& budget) {
  const Cover& cover = *task.cover(budget);
  Graph graph{cover.cells};
  const auto apex = static_cast<Vertex>(cover.cells);
  std::vector<std::uint32_t> spokes;
  for (const Placement& placement : cover.placements) {
    const auto cells = cover.cells_of(placement);
    if (cells.size() == 1) spokes.push_back(static_cast<std::uint32_t>(graph.edges.size()));
    graph.edges.push_back({cells[0], cells.size() == 1 ? apex : cells[1]});
  }
  if (!spokes.empty()) ++graph.vertices;
  std::optional<Embedding> embedding = task.instance->embedding(cover);
  if (!embedding) embedding = planar_embedding(graph);
  if (embedding && !spokes.empty()) {
    graph.embedding = std::move(*embedding);
    put_chain_for_apex(graph, std::move(spokes));
    embedding = planar_embedding(graph);
  }
  if (!embedding) return std::nullopt;
  graph.embedding = std::move(*embedding);
  return graph;
}

Graph sorted_by_colour(Graph graph) {
  const Lists darts = graph.darts();
  std::vector<Vertex> met;
  std::vector<std::optional<bool>> is_black(graph.vertices);
  for (Vertex root = 0, next = 0; root < graph.vertices; ++root) {
    if (is_black[root]) continue;
    is_black[root] = true;
    for (met.push_back(root); next < met.size(); ++next) {
      for (const std::uint32_t dart : darts[met[next]]) {
        if (is_black[graph.far_end(dart)]) continue;
        is_black[met.emplace_back(graph.far_end(dart))] = is_black[met[next]] == false;
      }
    }
  }
  std::vector<Vertex> number(graph.vertices);
  Vertex numbered = 0;
  for (const bool colour : {true, false}) {
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
      if (is_black[vertex] == colour) number[vertex] = numbered++;
    }
  }
  for (Edge& edge : graph.edges) edge = {number[edge[0]], number[edge[1]]};
  return graph;
}

bool is_odd(std::vector<std::uint32_t> permutation) {
  bool odd = false;
  for (std::uint32_t place = 0; place < permutation.size(); ++place) {
    for (; permutation[place] != place; odd = !odd)
      std::swap(permutation[place], permutation[permutation[place]]);
  }
  return odd;
}

}  // namespace tilecount::pfaffian
