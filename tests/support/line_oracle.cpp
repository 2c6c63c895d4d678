#include "line_oracle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "random_problem.hpp"

namespace tilecount::test {
namespace {

// Of each pair of neighbours, the one that lies further left takes the step.
std::vector<Cell> forward_steps(const Board& board, const Cell& cell) {
  std::vector<Cell> steps{{0, 0, 1}};
  const auto add = [&](const std::vector<Cell>& more) {
    steps.insert(steps.end(), more.begin(), more.end());
  };
  if (board.graph() != nullptr) return steps;
  if (board.grid() == Grid::knight) add({{1, 2}, {-1, 2}, {2, 1}, {-2, 1}});
  if (board.grid() == Grid::king) add({{0, 1}, {1, 0}, {1, 1}, {-1, 1}});
  if (board.grid() == Grid::square) add({{0, 1}, {1, 0}});
  if (board.grid() == Grid::hexagon) add({{0, 1}, {1, 0}, {-1, 1}});
  if (board.grid() == Grid::triangle) add({{0, 1}});
  if (board.grid() == Grid::triangle && cell.column % 2 == 0) add({{-1, 1}});
  return steps;
}

Cell across_seams(Cell cell, const Board& board) {
  const Wrap wrap = board.wrap();
  const auto rows = static_cast<std::int64_t>(board.extent().rows);
  const auto columns = static_cast<std::int64_t>(board.extent().columns);
  for (; wrap != Wrap::none && cell.column >= columns; cell.column -= columns) {
    if (wrap == Wrap::moebius || wrap == Wrap::klein) cell.row = rows - 1 - cell.row;
  }
  if (wrap == Wrap::torus || wrap == Wrap::klein || wrap == Wrap::torus3)
    cell.row = (cell.row + 4 * rows) % rows;
  if (wrap == Wrap::torus3) cell.layer %= static_cast<std::int64_t>(board.extent().layers);
  return cell;
}

using Numbers = std::vector<std::array<std::size_t, 2>>;

bool is_a_way(const Lines& lines, const std::vector<Cell>& cells, const Numbers& edges) {
  std::vector<std::size_t> degrees(cells.size());
  std::vector<std::size_t> parts(cells.size());
  std::iota(parts.begin(), parts.end(), 0);
  std::size_t loops = 0;
  for (const auto& [a, b] : edges) {
    ++degrees[a];
    ++degrees[b];
    loops += parts[a] == parts[b] ? 1 : 0;
    std::ranges::replace(parts, std::size_t{parts[a]}, std::size_t{parts[b]});
  }
  const auto with = [&](std::size_t degree) {
    return static_cast<std::size_t>(std::ranges::count(degrees, degree));
  };
  if (lines.kind == Lines::Kind::tree) return loops == 0 && edges.size() + 1 == cells.size();
  if (lines.kind == Lines::Kind::path && lines.spanning && cells.size() == 1) return true;
  if (lines.spanning && with(0) > 0) return false;
  if (lines.kind == Lines::Kind::forest) return loops == 0;
  if (with(0) + with(1) + with(2) < cells.size()) return false;
  if (lines.kind != Lines::Kind::path)
    return with(1) == 0 && (loops == 1 || lines.kind == Lines::Kind::cycles);
  const auto ends_here = [&](const Cell& end) {
    return degrees[static_cast<std::size_t>(std::ranges::find(cells, end) - cells.begin())] == 1;
  };
  return loops == 0 && with(1) == 2 && std::ranges::all_of(lines.ends, ends_here) &&
         (lines.ends.size() < 2 || lines.ends[0] != lines.ends[1]);
}

Board random_multigraph(Random& random) {
  EdgeList graph;
  const std::uint64_t size = random.between(1, 7);
  while (graph.vertices.size() < size)
    graph.vertices.push_back(std::to_string(graph.vertices.size()));
  for (std::uint64_t left = random.between(0, 2 * size); left > 0; --left) {
    const auto one = static_cast<std::uint32_t>(random.between(0, size - 1));
    const auto other = static_cast<std::uint32_t>(random.between(0, size - 1));
    if (one != other) graph.edges.push_back({one, other});
  }
  const Board board = Board::of_graph(graph);
  return random.chance(0.3) ? board.stacked(2) : board;
}

Board random_grid(Random& random) {
  const Grid grid = random.pick<Grid>({Grid::square, Grid::square, Grid::square, Grid::triangle,
                                       Grid::hexagon, Grid::king, Grid::knight});
  const std::uint64_t layers = random.chance(0.15) ? 2 : 1;
  Board board =
      Board::of_figure(Figure::box, {random.between(1, 4), random.between(1, 4), layers}, grid);
  const double holes = random.pick<double>({0, 0, 0.15});
  for (const Cell& cell : cells_of(board)) {
    if (random.chance(holes)) board.block(cell);
  }
  std::vector wraps{Wrap::cylinder, Wrap::torus};
  if (layers > 1) wraps.push_back(Wrap::torus3);
  if (layers == 1 && grid != Grid::triangle && grid != Grid::hexagon)
    wraps.insert(wraps.end(), {Wrap::moebius, Wrap::klein});
  return board.set_wrap(random.chance(0.3) ? random.pick(wraps) : Wrap::none);
}

}  // namespace

std::vector<std::pair<CellPair, Fraction>> edges_by_trial(const TilingProblem& problem) {
  const Board& board = problem.board;
  std::vector<std::pair<CellPair, Fraction>> edges;
  const auto add = [&](const Cell& one, const Cell& other, Fraction weight) {
    if (one == other || !board.contains(other)) return;
    for (const TileWeight& each : problem.tile_weights) weight *= each.weight;
    for (const PlacementWeight& each : problem.placement_weights) {
      if (std::ranges::is_permutation(each.cells, std::array{one, other})) weight *= each.weight;
    }
    edges.emplace_back(std::minmax(one, other), weight);
  };
  const EdgeList* graph = board.graph();
  for (const Cell& cell : cells_of(board)) {
    for (const Cell& step : forward_steps(board, cell))
      add(cell, across_seams(cell + step, board), 1);
    for (std::size_t i = 0; graph != nullptr && i < graph->edges.size(); ++i) {
      if (graph->edges[i][0] == cell.row)
        add(cell, {graph->edges[i][1], 0, cell.layer},
            graph->weights.empty() ? 1 : graph->weights[i]);
    }
  }
  std::ranges::sort(edges);
  return edges;
}

std::vector<WeighedEdges> lines_by_trial(const TilingProblem& problem) {
  const std::vector<Cell> cells = cells_of(problem.board);
  const auto edges = edges_by_trial(problem);
  const auto number_of = [&](const Cell& cell) {
    return static_cast<std::size_t>(std::ranges::find(cells, cell) - cells.begin());
  };
  Numbers all;
  all.reserve(edges.size());
  for (const auto& [pair, weight] : edges)
    all.push_back({number_of(pair.first), number_of(pair.second)});
  std::vector<WeighedEdges> ways;
  Numbers taken;
  const auto lowest = [](std::uint32_t set) {
    return static_cast<std::size_t>(std::countr_zero(set));
  };
  for (std::uint32_t set = 0; set >> edges.size() == 0; ++set) {
    taken.clear();
    for (std::uint32_t rest = set; rest != 0; rest &= rest - 1) taken.push_back(all[lowest(rest)]);
    if (!is_a_way(problem.lines.value(), cells, taken)) continue;
    WeighedEdges& way = ways.emplace_back(WeighedEdges{{}, 1});
    for (std::uint32_t rest = set; rest != 0; rest &= rest - 1) {
      way.edges.push_back(edges[lowest(rest)].first);
      way.weight *= edges[lowest(rest)].second;
    }
  }
  return ways;
}

EdgeSet edge_set_of(const Tiling& tiling) {
  EdgeSet edges;
  for (const PlacedTile& edge : tiling)
    edges.emplace_back(std::minmax(edge.cells.at(0), edge.cells.at(1)));
  std::sort(edges.begin(), edges.end());
  return edges;
}

Lines random_lines(const Board& board, Random& random) {
  using enum Lines::Kind;
  Lines lines{random.pick<Lines::Kind>({path, path, path, cycle, cycles, tree, forest}),
              {},
              random.chance(0.35)};
  const std::vector<Cell> cells = cells_of(board);
  for (int i = 0; i < 2 && lines.kind == path && !cells.empty(); ++i) {
    if (random.chance(0.6))
      lines.ends.push_back(
          random.pick<Cell>({cells.front(), cells.back(), random.pick(cells), random.pick(cells)}));
  }
  return lines;
}

TilingProblem random_line_problem(Random& random) {
  while (true) {
    TilingProblem problem{random.chance(0.3) ? random_multigraph(random) : random_grid(random)};
    const std::size_t edges = edges_by_trial(problem).size();
    if (edges > 13 || (edges < 5 && random.chance(0.8))) continue;
    problem.lines = random_lines(problem.board, random);
    return problem;
  }
}

void add_random_edge_weights(TilingProblem& problem, Random& random, bool may_be_negative) {
  if (random.chance(0.6))
    problem.tile_weights = {{"edges", random_weight(random, may_be_negative)}};
  if (problem.board.wrap() != Wrap::none || random.chance(0.3)) return;
  if (problem.board.graph() != nullptr && random.chance(0.7)) {
    EdgeList graph = *problem.board.graph();
    while (graph.weights.size() < graph.edges.size())
      graph.weights.push_back(random.chance(0.5) ? random_weight(random, may_be_negative) : 1);
    problem.board = Board::of_graph(graph).stacked(problem.board.extent().layers);
  }
  CellPair last;
  for (const auto& [pair, weight] : edges_by_trial(problem)) {
    if (std::exchange(last, pair) != pair && random.chance(0.2))
      problem.placement_weights.push_back(
          {"edge", {pair.first, pair.second}, random_weight(random, may_be_negative)});
  }
}

std::string with_its_lines(const TilingProblem& problem) {
  const auto& [kind, ends, spanning] = problem.lines.value();
  std::string text =
      fmt::format("{}; grid {}, kind {}, spanning {}, ends", described(problem),
                  static_cast<int>(problem.board.grid()), static_cast<int>(kind), spanning);
  for (const Cell& end : ends) text += fmt::format(" {},{},{}", end.row, end.column, end.layer);
  for (const auto& [one, other] :
       problem.board.graph() != nullptr ? problem.board.graph()->edges : EdgeList().edges)
    text += fmt::format("; {}-{}", one, other);
  return text;
}

}  // namespace tilecount::test
