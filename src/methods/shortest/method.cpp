// The paths with the fewest edges between two cells go one step nearer to the end with each edge.
// So none can meet itself, and the ways from each cell are a sum over its nearer neighbours.

#include "methods/method.hpp"

#include "instance/line_instance.hpp"
#include "methods/tiling_diagram.hpp"
#include "runtime/costs.hpp"

namespace tilecount {
namespace shortest {
namespace {

/// The cells by their distance from one end, up to the other.
class Slope {
 public:
  Slope(const Cover& graph, const std::vector<std::uint32_t>& ends)
      : cells{ends.back()},
        graph_(graph),
        edges_(placements_by_cell(graph)),
        distances_(graph.cells) {
    distances_[cells.front()] = 1;
    for (std::size_t next = 0; next < cells.size() && cells.back() != ends.front(); ++next) {
      for (const std::uint32_t edge : edges_[cells[next]]) {
        const std::uint32_t other = across(graph, edge, cells[next]);
        if (distances_[other] != 0 || cells.back() == ends.front()) continue;
        distances_[other] = distances_[cells[next]] + 1;
        cells.push_back(other);
      }
    }
    is_whole = cells.size() > 1 && cells.back() == ends.front();
  }

  [[nodiscard]] std::uint32_t length() const { return distances_[cells.back()] - 1; }

  /// Calls `visit(edge, nearer_cell)`.
  template <class Visit>
  void for_each_step(std::uint32_t cell, const Visit& visit) const {
    for (const std::uint32_t edge : edges_[cell]) {
      const std::uint32_t other = across(graph_, edge, cell);
      if (distances_[other] + 1 == distances_[cell]) visit(edge, other);
    }
  }
  [[nodiscard]] bool is_two_nearer(std::uint32_t cell, std::uint32_t than) const {
    return distances_[cell] + 2 <= distances_[than];
  }

  std::vector<std::uint32_t> cells;
  bool is_whole = false;  ///< Whether there is any path.

 private:
  const Cover& graph_;
  Lists edges_;
  std::vector<std::uint32_t> distances_;  // from 1; 0 where they are not known
};

Counts count(const Task& task, Context& context) {
  const LineInstance& lines = *task.instance->lines();
  const Cover& graph = *task.cover(context);
  const Slope slope(graph, lines.ends());
  if (!slope.is_whole) return {};
  std::vector<Integer> ways(graph.cells);
  ways[slope.cells.front()] = 1;
  auto oldest = slope.cells.begin();
  for (const std::uint32_t cell : std::span(slope.cells).subspan(1)) {
    if (cell % 1024 == 0) context.poll();
    slope.for_each_step(cell, [&](std::uint32_t edge, std::uint32_t nearer) {
      ways[cell] += graph.weight_of(edge).factor * ways[nearer];
    });
    ways[cell] = reduced(ways[cell], task.modulus);
    for (; slope.is_two_nearer(*oldest, cell); ++oldest) ways[*oldest] = Integer();
  }
  const Integer gaps = power(lines.gap().factor, graph.cells - slope.length(), task.modulus);
  return {{reduced(Integer(ways[slope.cells.back()] * gaps), task.modulus)},
          lines.edge_degree() * slope.length()};
}

// All these paths have as many gaps, so those need no weight.
std::shared_ptr<const TilingDiagram> diagram_of(const Task& task, Context& context) {
  const Cover& graph = *task.cover(context);
  const Slope slope(graph, task.instance->lines()->ends());
  auto all = std::make_shared<TilingDiagram>(task, context);
  if (!slope.is_whole) return all;
  std::vector<Diagram::Node> nodes(graph.cells, Diagram::finished);
  std::vector<Diagram::Edge> steps;
  for (const std::uint32_t cell : std::span(slope.cells).subspan(1)) {
    steps.clear();
    slope.for_each_step(cell, [&](std::uint32_t edge, std::uint32_t nearer) {
      steps.push_back({all->add_label({&edge, 1}), nodes[nearer]});
    });
    all->root = nodes[cell] = all->diagram.add_choice(steps);
  }
  return all;
}

std::optional<Offer> offer(const Task& task, Context& context) {
  const double cells = task.instance->area.get_d();
  Offer offer = offer_from_diagram(
      {.why = "the shortest paths follow a breadth-first search",
       .seconds = cost::line_node * cells,
       .bytes = 50 * cells},
      [&] { return diagram_of(task, context); }, task, context);
  offer.run = [task](Context& running) { return count(task, running); };
  offer.is_final = true;
  return offer;
}

std::string_view needs(const Task& task) {
  const LineInstance& lines = *task.instance->lines();
  const bool applies = task.keeps_best && lines.edge_degree() < 0 && !lines.is_quotient() &&
                       lines.area <= Board::most_listed_cells && lines.ends().size() == 2;
  return applies ? "" : "a path with two fixed ends, and --fewest edges";
}

constexpr Skill skill{needs, plans_at_once, offer};

}  // namespace
}  // namespace shortest

const Method shortest_method{.name = "shortest",
                             .count = shortest::skill,
                             .samples = shortest::skill,
                             .odds = shortest::skill,
                             .diagram = shortest::skill,
                             .ways = Method::Ways::lines};

}  // namespace tilecount
