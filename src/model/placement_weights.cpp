#include "model/placement_weights.hpp"

#include <algorithm>
#include <utility>

#include "lattice/seams.hpp"
#include "model/placement_finder.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

using Positions = std::vector<Cell>;

std::int64_t step_along(std::size_t axis, std::uint64_t period, const Board& board) {
  return static_cast<std::int64_t>(period) * (axis == 1 ? lattice_of(board).period() : 1);
}

}  // namespace

std::vector<std::string> notes_on_idle_weights(const TilingProblem& problem) {
  const Extent extent = problem.board.extent();
  const std::array sides{extent.rows, extent.columns, extent.layers};
  if (problem.board.wrap() != Wrap::none) return {};
  for (const PlacementWeight& line : problem.placement_weights) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::int64_t step = step_along(axis, problem.period[axis], problem.board);
      if (step == 0) continue;
      const auto along = [&](const Cell& cell) { return coordinate_of(cell, axis); };
      const auto [first, last] = std::ranges::minmax(line.cells, {}, along);
      if (std::cmp_less(along(last) - floor_divide(along(first), step) * step, sides[axis]))
        continue;
      return {fmt::format("{}: no shift of this placement fits the board", line.source)};
    }
  }
  return {};
}

std::shared_ptr<const PlacementWeights> PlacementWeights::of(const TilingProblem& problem,
                                                             const Pieces& pieces) {
  const EdgeList* graph = problem.board.graph();
  if (problem.placement_weights.empty() && (graph == nullptr || graph->weights.empty()))
    return nullptr;
  return std::make_shared<PlacementWeights>(problem, pieces);
}

PlacementWeights::PlacementWeights(const TilingProblem& problem, const Pieces& pieces)
    : board_(problem.board), period_(problem.period), are_of_lines_(problem.lines) {
  const EdgeList* graph = board_.graph();
  if (graph != nullptr && repeats()) bad_input("--period is for grids, which can be shifted");
  constexpr std::uint64_t longest_period = 1'000'000'000;
  if (std::ranges::max(period_) > longest_period) past_limit("a --period may be at most 1e9");
  if (graph != nullptr && problem.placement_weights.empty() && !board_.is_flat()) period_[2] = 1;
  if (graph != nullptr && !graph->weights.empty()) add_edges(*graph);
  if (!problem.placement_weights.empty()) add_lines(problem.placement_weights, pieces);
}

void PlacementWeights::add_edges(const EdgeList& graph) {
  const auto layers = static_cast<std::int64_t>(period_[2] == 0 ? board_.extent().layers : 1);
  std::vector<Listed> listed;
  for (std::size_t i = 0; i < graph.edges.size(); ++i) {
    const auto [one, other] = graph.edges[i];
    for (std::int64_t layer = 0; layer < layers; ++layer)
      listed.push_back({{{one, 0, layer}, {other, 0, layer}}, graph.weights[i].get_den()});
  }
  make_whole(listed);
}

void PlacementWeights::add_lines(const std::vector<PlacementWeight>& lines, const Pieces& pieces) {
  const PlacementFinder finder(board_);
  const auto is_on_board = [&](const Cell& cell) { return repeats() || board_.contains(cell); };
  std::vector<Listed> listed;
  for (const auto& [tile, cells, weight, source] : lines) {
    const std::uint32_t piece = find_piece(pieces, tile, fmt::format("{}: {}", source, tile));
    if (!std::ranges::all_of(cells, is_on_board))
      bad_input("{}: this names no placement, as a cell is not on the board", source);
    std::vector<Positions> found = finder.on(cells, pieces[piece], true);
    if (found.empty())
      bad_input("{}: this names no placement, as no {} lies on just these cells", source, tile);
    for (Positions& lifted : found) {
      const Fraction& known =
          weights_.try_emplace(key_of(piece, std::move(lifted)), weight).first->second;
      if (known != weight)
        bad_input("{}: this placement{} already has the weight {}", source,
                  repeats() ? ", or a shift of it," : "", known.get_str());
    }
    if (pieces[piece].is_usable()) listed.push_back({cells, weight.get_den()});
  }
  make_whole(listed);
}

void PlacementWeights::make_whole(const std::vector<Listed>& weights) {
  const bool is_shared = repeats() || are_of_lines_;
  Integer common = 1;
  std::map<Cell, Integer> factors;
  for (const auto& [cells, denominator] : weights) {
    if (is_shared) common = lcm(common, denominator);
    for (const Cell& cell : is_shared || denominator == 1 ? std::span<const Cell>() : cells) {
      Integer& factor = factors.try_emplace(cell, 1).first->second;
      factor = lcm(factor, denominator);
    }
  }
  denominator_ *= common;
  for (const auto& [cell, factor] : factors)
    cell_factors_.try_emplace(cell, 1).first->second *= factor;
}

Integer PlacementWeights::scale() const {
  std::vector<Integer> factors;
  factors.reserve(cell_factors_.size());
  for (const auto& [cell, factor] : cell_factors_) factors.push_back(factor);
  return product(std::move(factors), {});
}

PlacementWeights::Key PlacementWeights::key_of(std::uint32_t piece, Positions cells) const {
  if (board_.graph() != nullptr) std::sort(cells.begin(), cells.end());
  const Cell first = cells.front();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::int64_t step = step_along(axis, period_[axis], board_);
    if (step == 0) continue;
    for (Cell& cell : cells)
      coordinate(cell, axis) -= floor_divide(coordinate_of(first, axis), step) * step;
  }
  return {piece, std::move(cells)};
}

Fraction PlacementWeights::listed_weight(std::uint32_t piece, Positions cells) const {
  const auto found = weights_.find(key_of(piece, std::move(cells)));
  return found == weights_.end() ? 1 : found->second;
}

Weight PlacementWeights::weight_of(const Piece& piece, std::uint32_t index, Positions cells,
                                   const Fraction& edge) const {
  Fraction whole = edge * piece.weight.factor;
  for (const Cell& cell : cells) {
    const auto factor = cell_factors_.find(fold(cell, board_).cell);
    if (factor != cell_factors_.end()) whole *= factor->second;
  }
  whole *= listed_weight(index, std::move(cells));
  if (whole.get_den() != 1) fault("a weight did not become a whole number; please report this");
  return {whole.get_num(), piece.weight.degree};
}

}  // namespace tilecount
