// Kirchhoff: the spanning trees are counted by the determinant of the Laplacian B W B', where the
// incidence matrix B lacks one cell's row, and W has the edges' weights. A determinant is the
// Pfaffian of a bipartite graph of rows and columns, so the elimination for dominoes does the work.
// All entries of one edge stay together in it, so a row is complete just when its column is.

#include "methods/kirchhoff/laplacian.hpp"

#include <cmath>

#include "instance/line_instance.hpp"

namespace tilecount::kirchhoff {
namespace {

using pfaffian::Vertex;

/// A square matrix, as a list of entries that add up.
class Entries {
 public:
  Entries(const Cover& graph, std::size_t rows) : graph_(graph), rows_(static_cast<Vertex>(rows)) {
    weights_->weights = graph.weights;
  }

  /// Nothing is added in the row or column of the last cell.
  void add(Vertex row, Vertex column, bool is_negative, std::uint32_t weight, std::uint32_t edge) {
    const auto last = static_cast<Vertex>(graph_.cells - 1);
    if (row == last || column == last) return;
    const auto closed_up = [&](Vertex line) { return line > last ? line - 1 : line; };
    matrix_.edges.push_back({closed_up(row), rows_ + closed_up(column)});
    term_.powers.push_back(is_negative ? 2 : 0);
    weights_->weight_indexes.push_back(weight);
    owners_.push_back(edge);
  }

  pfaffian::Pfaffians finish(bool turned, Monitor& monitor) && {
    pfaffian::Graph plain{graph_.cells};
    for (std::size_t edge = 0; edge < graph_.placements.size(); ++edge)
      plain.edges.push_back(ends_of(graph_, edge));
    const Lists by_edge(plain.edges.size(), [&](const auto& list) {
      for (std::size_t entry = 0; entry < owners_.size(); ++entry) list(owners_[entry], entry);
    });
    std::vector<std::uint32_t> row;
    for (const std::uint32_t edge : pfaffian::edges_in_a_row(plain, turned))
      std::ranges::copy(by_edge[edge], std::back_inserter(row));
    matrix_.vertices = 2 * std::size_t{rows_};
    term_.real = rows_ / 2 % 2 == 0 ? 1 : -1;  // from pairing each row with its column
    return {weights_, {{std::move(term_)}}, {matrix_, std::move(row), monitor}, bits()};
  }

 private:
  // Each cell but the last chooses its edge towards that one.
  [[nodiscard]] double bits() const {
    const Lists edges = placements_by_cell(graph_);
    double bits = 1;
    for (std::size_t cell = 0; cell + 1 < graph_.cells; ++cell) {
      Integer sum = 0;
      for (const std::uint32_t edge : edges[cell]) sum += abs(graph_.weight_of(edge).factor);
      bits += Weight{sum}.bits();
    }
    return bits * (1 + 1e-9);
  }

  const Cover& graph_;
  Vertex rows_;
  pfaffian::Graph matrix_;
  pfaffian::Term term_;
  std::shared_ptr<Cover> weights_ = std::make_shared<Cover>();
  std::vector<std::uint32_t> owners_;  // the edge of each entry
};

}  // namespace

pfaffian::Pfaffians laplacian(const Cover& graph, bool turned, Monitor& monitor) {
  Entries entries(graph, graph.cells - 1);
  for (std::uint32_t edge = 0; edge < graph.placements.size(); ++edge) {
    for (const Vertex row : ends_of(graph, edge)) {
      for (const Vertex column : ends_of(graph, edge))
        entries.add(row, column, row != column, graph.weight_index(edge), edge);
    }
  }
  return std::move(entries).finish(turned, monitor);
}

// The Laplacian is what is left of (1, B'; -B W, 0) once the edges' rows are eliminated.
pfaffian::Pfaffians with_a_row_for_each_edge(const Cover& graph, Monitor& monitor) {
  Entries entries(graph, graph.cells - 1 + graph.placements.size());
  const auto row_of = [&](std::uint32_t edge) { return static_cast<Vertex>(graph.cells + edge); };
  for (std::uint32_t edge = 0; edge < graph.placements.size(); ++edge)
    entries.add(row_of(edge), row_of(edge), false, 0, edge);
  for (std::uint32_t edge = 0; edge < graph.placements.size(); ++edge) {
    const std::array<Vertex, 2> ends = ends_of(graph, edge);
    for (const Vertex cell : ends) {
      entries.add(row_of(edge), cell, cell == ends[1], 0, edge);
      entries.add(cell, row_of(edge), cell == ends[0], graph.weight_index(edge), edge);
    }
  }
  return std::move(entries).finish(false, monitor);
}

}  // namespace tilecount::kirchhoff
