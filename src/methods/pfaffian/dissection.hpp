#pragma once

#include "methods/pfaffian/graph.hpp"
#include "runtime/monitor.hpp"

namespace tilecount::pfaffian {

/// The edges at some places in a row.
struct Segment {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::vector<Segment> halves = {};  ///< None, if it is short enough to go into one matrix.
  double work = 0;                   ///< The entries that its own matrix updates.

  [[nodiscard]] std::uint32_t size() const { return end - begin; }
};

/// An order of the edges with little fill. If `turned`, it is another.
std::vector<std::uint32_t> edges_in_a_row(const Graph& graph, bool turned);

/// A graph's edges in a row, which is cut in two again and again, where few vertices have edges on
/// both sides.
struct Dissection {
  Dissection() = default;
  Dissection(const Graph& graph, std::vector<std::uint32_t> edges, Monitor& monitor);

  [[nodiscard]] bool has_all_edges_in(Vertex vertex, const Segment& segment) const {
    return places[vertex].front() >= segment.begin && places[vertex].back() < segment.end;
  }
  [[nodiscard]] bool has_an_edge_in(Vertex vertex, const Segment& segment) const;

  std::vector<std::uint32_t> row;       ///< Of the graph's edges.
  std::vector<Edge> ends;               ///< For each place in the row.
  Lists places{0, [](const auto&) {}};  ///< Of each vertex's edges, in rising order.
  Segment whole = {};

  /// The vertices in the order in which segments get all their edges, halves first.
  std::vector<Vertex> completed = {};
  double work = 0;
  std::size_t widest = 0;  ///< The most rows in a matrix, if no pivot has to wait.
};

}  // namespace tilecount::pfaffian
