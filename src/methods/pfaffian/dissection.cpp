// An order of elimination with little fill, in the form of nested dissection. Approximate minimum
// degree (Amestoy, Davis and Duff) orders the vertices, and each edge goes with its earlier end. A
// subtree of that elimination is then a segment of the edges, with few vertices on its border.
// Cutting at such borders, but never near a segment's ends, keeps the tree of segments shallow.

#include "methods/pfaffian/dissection.hpp"

#include <suitesparse/amd.h>

#include <algorithm>
#include <cmath>
#include <new>

namespace tilecount::pfaffian {

std::vector<std::uint32_t> edges_in_a_row(const Graph& graph, bool turned) {
  const auto size = static_cast<int>(graph.vertices);
  const auto number = [&](Vertex vertex) {
    return turned ? size - 1 - static_cast<int>(vertex) : static_cast<int>(vertex);
  };
  const Lists darts = graph.darts();
  std::vector<int> starts{0};
  std::vector<int> neighbours;
  for (Vertex place = 0; place < graph.vertices; ++place) {
    for (const std::uint32_t dart : darts[static_cast<Vertex>(number(place))])
      neighbours.push_back(number(graph.far_end(dart)));
    starts.push_back(static_cast<int>(neighbours.size()));
  }
  std::vector<int> order(graph.vertices);
  if (amd_order(size, starts.data(), neighbours.data(), order.data(), nullptr, nullptr) < AMD_OK)
    throw std::bad_alloc();
  std::vector<std::uint32_t> row;
  std::vector<bool> is_gone(graph.vertices);
  for (const int next : order) {
    const auto vertex = static_cast<Vertex>(number(static_cast<Vertex>(next)));
    is_gone[vertex] = true;
    for (const std::uint32_t dart : darts[vertex]) {
      if (!is_gone[graph.far_end(dart)]) row.push_back(dart / 2);
    }
  }
  return row;
}

namespace {

std::vector<Edge> ends_in(const std::vector<std::uint32_t>& row, const Graph& graph) {
  std::vector<Edge> ends;
  ends.reserve(row.size());
  for (const std::uint32_t edge : row) ends.push_back(graph.edges[edge]);
  return ends;
}

class Cutter {
 public:
  Cutter(Dissection& dissection, std::size_t vertices, Monitor& monitor)
      : dissection_(dissection),
        monitor_(monitor),
        neighbours_(2 * dissection.ends.size(), {none, none}) {
    std::vector<std::uint32_t> last(vertices, none);
    for (std::uint32_t dart = 0; dart < neighbours_.size(); ++dart) {
      const std::uint32_t before = std::exchange(last[dissection.ends[dart / 2][dart % 2]], dart);
      if (before == none) continue;
      neighbours_[dart].before = before / 2;
      neighbours_[before].after = dart / 2;
    }
  }

  // Returns the vertices that have edges both in the segment and beyond it, sorted.
  std::vector<Vertex> cut(Segment& segment) {
    constexpr std::uint32_t short_enough = 96;
    std::vector<Vertex> front;
    if (segment.size() <= short_enough) {
      for (std::uint32_t place = segment.begin; place < segment.end; ++place)
        front.insert(front.end(), dissection_.ends[place].begin(), dissection_.ends[place].end());
      std::ranges::sort(front);
      front.erase(std::unique(front.begin(), front.end()), front.end());
    } else {
      if (segment.size() > 1000) monitor_.poll();
      const std::uint32_t middle = best_cut(segment);
      segment.halves = {{segment.begin, middle}, {middle, segment.end}};
      const std::vector<Vertex> first = cut(segment.halves[0]);
      std::ranges::set_union(first, cut(segment.halves[1]), std::back_inserter(front));
    }
    const auto rows = static_cast<double>(front.size());
    dissection_.widest = std::max(dissection_.widest, front.size());
    const auto complete = std::ranges::stable_partition(
        front, [&](Vertex vertex) { return !dissection_.has_all_edges_in(vertex, segment); });
    dissection_.completed.insert(dissection_.completed.end(), complete.begin(), complete.end());
    front.erase(complete.begin(), complete.end());
    constexpr double cost_of_copying = 3;
    segment.work =
        (std::pow(rows, 3) - std::pow(front.size(), 3)) / 6 + cost_of_copying * rows * rows;
    dissection_.work += segment.work;
    return front;
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  /// The places of the nearest edges at the same vertex.
  struct Neighbours {
    std::uint32_t before;
    std::uint32_t after;
  };

  // The fewest shared vertices, for the size of the smaller half.
  [[nodiscard]] std::uint32_t best_cut(const Segment& segment) const {
    const std::uint32_t margin = segment.size() / 8;
    std::pair<double, std::uint32_t> best{HUGE_VAL, 0};
    double shared = 0;
    for (std::uint32_t middle = segment.begin + 1; middle <= segment.end - margin; ++middle) {
      for (const auto [before, after] : {neighbours_[2 * middle - 2], neighbours_[2 * middle - 1]})
        shared +=
            (after < segment.end ? 1 : 0) - (before != none && before >= segment.begin ? 1 : 0);
      const std::uint32_t smaller = std::min(middle - segment.begin, segment.end - middle);
      if (smaller >= margin) best = std::min(best, {(shared * shared + 1) / smaller, middle});
    }
    return best.second;
  }

  Dissection& dissection_;
  Monitor& monitor_;
  std::vector<Neighbours> neighbours_;  // for each end of each place
};

}  // namespace

Dissection::Dissection(const Graph& graph, std::vector<std::uint32_t> edges, Monitor& monitor)
    : row(std::move(edges)),
      ends(ends_in(row, graph)),
      places(graph.vertices,
             [&](const auto& add) {
               for (std::size_t dart = 0; dart < 2 * ends.size(); ++dart)
                 add(ends[dart / 2][dart % 2], dart / 2);
             }),
      whole{0, static_cast<std::uint32_t>(row.size())} {
  Cutter(*this, graph.vertices, monitor).cut(whole);
}

bool Dissection::has_an_edge_in(Vertex vertex, const Segment& segment) const {
  const auto next = std::ranges::lower_bound(places[vertex], segment.begin);
  return next != places[vertex].end() && *next < segment.end;
}

}  // namespace tilecount::pfaffian
