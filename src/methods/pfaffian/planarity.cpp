// Draws a graph in the plane, by Boyer and Myrvold's edge addition. Their library takes no parallel
// edges, so those go in afterwards, side by side.

#include <algorithm>
#include <memory>
#include <new>

#include "methods/pfaffian/graph.hpp"

// The library defines macros such as OK, and so comes last. One private header of its is not valid
// C++, and only a pointer's type is needed from that.
#define GRAPH_EXTENSIONS_PRIVATE_H
using graphExtensionP = void*;
#include <planarity/graph.h>

namespace tilecount::pfaffian {

std::optional<Embedding> planar_embedding(const Graph& graph) {
  std::vector<Edge> pairs = graph.edges;
  for (Edge& pair : pairs) std::ranges::sort(pair);
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  if (graph.vertices > 2 && pairs.size() > 3 * graph.vertices - 6) return std::nullopt;  // Euler
  if (pairs.empty()) return Embedding{};

  const auto release = [](graphP done) { gp_Free(&done); };
  const std::unique_ptr<baseGraphStructure, decltype(release)> owner(gp_New(), release);
  graphP drawing = owner.get();
  const auto require = [](bool holds) { holds ? void() : throw std::bad_alloc(); };
  require(drawing != nullptr && gp_InitGraph(drawing, static_cast<int>(graph.vertices)) == OK);
  const auto number = [&](Vertex vertex) {
    return gp_GetFirstVertex(drawing) + static_cast<int>(vertex);
  };
  for (const auto& [one, other] : pairs)
    require(gp_AddEdge(drawing, number(one), 0, number(other), 0) == OK);
  const int outcome = gp_Embed(drawing, EMBEDFLAGS_PLANAR);
  if (outcome == NONEMBEDDABLE) return std::nullopt;
  require(outcome == OK && gp_SortVertices(drawing) == OK);  // back to our numbers

  Embedding embedding{std::vector<std::array<std::uint64_t, 2>>(graph.edges.size()),
                      std::vector<bool>(graph.edges.size())};
  const Lists darts = graph.darts();
  std::vector<std::uint64_t> place_of(graph.vertices);
  for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
    std::uint64_t place = 0;
    for (int arc = gp_GetFirstArc(drawing, number(vertex)); gp_IsArc(arc);
         arc = gp_GetNextArc(drawing, arc))
      place_of[static_cast<Vertex>(gp_GetNeighbor(drawing, arc) - number(0))] = place++;
    for (const std::uint32_t dart : darts[vertex]) {
      const Vertex other = graph.far_end(dart);
      embedding.places[dart / 2][dart % 2] =
          place_of[other] << 32 | (vertex < other ? dart : ~dart);
    }
  }
  return embedding;
}

}  // namespace tilecount::pfaffian
