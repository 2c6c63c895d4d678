// Quick proofs that no line visits every cell: a cell has too few neighbours, the graph comes
// apart, or it has two colours, which a line takes in turn, and too many cells of one.

#include "instance/line_instance.hpp"

#include <fmt/format.h>

namespace tilecount {
namespace {

/// The cells that can be reached from one. Each has the colour +1 or -1, and the others have 0.
struct Reached {
  Reached(const Cover& graph, const Lists& edges, std::uint32_t start) : colours(graph.cells) {
    std::vector<std::uint32_t> cells{start};
    colours[start] = 1;
    for (std::size_t next = 0; next < cells.size(); ++next) {
      const int colour = colours[cells[next]];
      excess += colour;
      for (const std::uint32_t edge : edges[cells[next]]) {
        const std::uint32_t other = across(graph, edge, cells[next]);
        is_bipartite = is_bipartite && colours[other] != colour;
        if (colours[other] != 0) continue;
        colours[other] = -colour;
        cells.push_back(other);
      }
    }
  }

  std::vector<int> colours;
  std::int64_t excess = 0;  ///< The sum of the colours.
  bool is_bipartite = true;
};

// Each edge has a cell of either colour, and each cell two edges, or one if it is an end. So the
// colours of the ends add up to twice the excess.
std::optional<std::string> colour_obstacle(const LineInstance& lines, const Reached& reached) {
  const std::vector<std::uint32_t> ends = lines.ends();
  std::int64_t missing = 2 * reached.excess;
  for (const std::uint32_t end : ends) missing -= reached.colours[end];
  if (std::abs(missing) <= (lines.kind == Lines::Kind::path ? 2 - std::ssize(ends) : 0)) return {};
  const std::int64_t cells = std::ssize(reached.colours);
  return fmt::format(
      "a line takes the colours of a chessboard in turn, but there are {} and {} cells of them{}",
      (cells + reached.excess) / 2, (cells - reached.excess) / 2,
      ends.empty() ? "" : ", which does not suit the colour of an end");
}

}  // namespace

std::optional<std::string> find_line_obstacle(const LineInstance& lines, const Cover& graph) {
  using enum Lines::Kind;
  if (graph.cells < 2) return std::nullopt;
  const Lists edges = placements_by_cell(graph);
  const std::vector<std::uint32_t> ends = lines.ends();
  const Reached reached(graph, edges, ends.empty() ? 0 : ends.front());
  if (ends.size() == 2 && reached.colours[ends.back()] == 0) return "nothing joins the two ends";
  if (!lines.is_spanning) return std::nullopt;
  const bool has_loops = lines.kind == cycle || lines.kind == cycles;
  for (std::uint32_t cell = 0; cell < graph.cells; ++cell) {
    if (edges[cell].size() >= (has_loops ? 2 : 1)) continue;
    return fmt::format("{} has {} neighbour", lines.name_of(cell),
                       edges[cell].empty() ? "no" : "only one");
  }
  if (const auto apart = std::ranges::find(reached.colours, 0); apart != reached.colours.end()) {
    if (lines.kind == cycles || lines.kind == forest) return std::nullopt;
    return fmt::format("the part at {} is cut off from the rest",
                       lines.name_of(static_cast<std::uint32_t>(apart - reached.colours.begin())));
  }
  return reached.is_bipartite && !lines.branches() ? colour_obstacle(lines, reached) : std::nullopt;
}

}  // namespace tilecount
