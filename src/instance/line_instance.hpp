#pragma once

#include "instance/instance.hpp"
#include "tilecount/lines.hpp"

namespace tilecount {

/// Paths, loops or trees. The placements of its cover are the edges of a graph, and a way is a set
/// of them that need not cover anything.
///
/// A way has as many edges as the graph has cells, less one for each part of it without a loop: a
/// bare cell, a path, a tree. Each such part is a gap. Edges and gaps thus add up to the area, as
/// tiles do, and a gap's factor can make up for the denominator of the edges' weights.
class LineInstance : public Instance {
 public:
  using Kind = Lines::Kind;

  /// The stocks are the edge and the gap.
  LineInstance(Integer cells, std::vector<Stock> pieces, Kind what, bool spans)
      : Instance(std::move(cells), std::move(pieces)), kind(what), is_spanning(spans) {}

  const Kind kind;
  const bool is_spanning;

  [[nodiscard]] const LineInstance* lines() const final { return this; }
  /// Whether a cell may have more than two edges.
  [[nodiscard]] bool branches() const { return kind == Kind::tree || kind == Kind::forest; }
  [[nodiscard]] std::int64_t edge_degree() const { return stocks.front().weight.degree; }
  [[nodiscard]] const Weight& gap() const { return stocks.back().weight; }

  /// Those that are fixed.
  [[nodiscard]] virtual std::vector<std::uint32_t> ends() const = 0;
  /// Of a quotient: the symmetry that must map each way to itself. Its cover is that of the whole.
  [[nodiscard]] virtual std::optional<Automorphism> fixed_by(const Cover&) const = 0;
  /// Whether the cells can be squares of a flat board, so that each edge crosses a side of its own.
  [[nodiscard]] virtual bool lies_on_squares() const = 0;
  /// Those squares.
  [[nodiscard]] virtual std::vector<Cell> squares() const = 0;
};

/// The cells at the two ends of an edge.
inline std::array<std::uint32_t, 2> ends_of(const Cover& graph, std::size_t edge) {
  return {graph.covered[graph.placements[edge].begin],
          graph.covered[graph.placements[edge].begin + 1]};
}
inline std::uint32_t across(const Cover& graph, std::size_t edge, std::uint32_t from) {
  const auto [one, other] = ends_of(graph, edge);
  return one == from ? other : one;
}

/// Why there is no way, where the degrees, the parts or the colours of the graph show it.
std::optional<std::string> find_line_obstacle(const LineInstance& lines, const Cover& graph);

}  // namespace tilecount
