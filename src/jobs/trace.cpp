// The working of a small count, for a learner: the plain broken-profile DP, a column at a time.

#include <fmt/format.h>

#include <map>

#include "instance/quotas.hpp"
#include "lattice/cell_index.hpp"
#include "lattice/directions.hpp"
#include "model/placements.hpp"
#include "model/weighing.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"
#include "tilecount/solve.hpp"

namespace tilecount {
namespace {

/// Which cells are covered, in the order of the sweep, and the copies used of each limited piece.
using State = std::pair<std::string, std::vector<std::uint32_t>>;
using States = std::map<State, Integer>;

constexpr std::size_t most_cells = 400;
constexpr std::size_t most_masks = 500;

States after_cell(const States& states, std::size_t position, const Cover& cover,
                  const Quotas& quotas, const std::vector<std::uint32_t>& positions,
                  std::span<const std::uint32_t> starting) {
  States next;
  for (const auto& [state, ways] : states) {
    if (state.first[position] == '1') next[state] += ways;
    for (const std::uint32_t index : starting) {
      State laid = state;
      bool fits = true;
      for (const std::uint32_t cell : cover.cells_of(cover.placements[index])) {
        fits = std::exchange(laid.first[positions[cell]], '1') == '0' && fits;
      }
      const std::uint32_t quota = quotas.of_piece[cover.placements[index].piece];
      if (quota != Quotas::none) fits = ++laid.second[quota] <= quotas.all[quota].most && fits;
      if (fits) next[laid] += ways;
    }
  }
  if (next.size() > most_masks)
    past_limit("--trace shows at most {} masks at once; a narrower board would help", most_masks);
  return next;
}

// The later columns as far as any state reaches, each from the top, with '#' for a missing cell.
std::string mask_of(const std::string& covered, std::size_t begin, std::size_t end,
                    const std::vector<Cell>& cells, const SweepOrder& order, const Extent& extent) {
  std::map<std::int64_t, std::string> columns;
  for (std::size_t position = begin; position < end; ++position) {
    const Cell& cell = cells[order.cells[position]];
    std::string& column =
        columns.try_emplace(cell.column, extent.rows * extent.layers, '#').first->second;
    column[static_cast<std::size_t>(cell.layer) * extent.rows +
           static_cast<std::size_t>(cell.row)] = covered[position];
  }
  std::string mask;
  for (const auto& [column, marks] : columns) mask += (mask.empty() ? "" : " ") + marks;
  return mask.empty() ? "(end)" : mask;
}

}  // namespace

std::string trace(const TilingProblem& problem) {
  if (problem.board.cell_names() != nullptr || lattice_of(problem.board).is_sheared())
    bad_input("--trace is for grids of squares, whose columns it shows");
  if (has_rules(problem)) bad_input("--trace is for tiles with no local rule");
  const Extent& extent = problem.board.extent();
  if (Board::box(extent.rows, extent.columns, extent.layers).area() > most_cells) {
    past_limit("--trace is for boards of at most {} cells", most_cells);
  }
  if (problem.lines) bad_input("--trace is for tiles, not for --lines");
  const Pieces pieces = pieces_of(problem, {.lists_placements = true});
  const Cover cover = cover_of(problem.board, pieces);
  const Quotas quotas(cover, {});
  const std::vector<Cell> cells = CellIndex(problem.board).cells();
  const SweepOrder order = order_along(cells, 1);
  const std::vector<std::uint32_t> positions = order.positions();
  const Lists starting = placements_by_first_cell(cover, positions);
  std::string text =
      "A mask shows the next columns from the top: 1 is covered by a tile from the left, 0 is "
      "not.\n";
  States states{
      {{std::string(cover.cells, '0'), std::vector<std::uint32_t>(quotas.all.size())}, 1}};
  std::size_t position = 0;
  for (const std::size_t end : order.slice_ends) {
    for (; position < end; ++position)
      states =
          after_cell(states, position, cover, quotas, positions, starting[order.cells[position]]);
    std::size_t reach = std::min(end + 1, cover.cells);
    for (const auto& [state, ways] : states) reach = std::max(reach, state.first.rfind('1') + 1);
    reach = *std::ranges::lower_bound(order.slice_ends, reach);
    text += fmt::format("after column {}:{}\n", cells[order.cells[end - 1]].column + 1,
                        states.empty() ? " no way" : "");
    for (const auto& [state, ways] : states) {
      text += fmt::format("  {}  {}", mask_of(state.first, end, reach, cells, order, extent),
                          counted(ways, "way"));
      for (std::size_t i = 0; i < quotas.all.size(); ++i) {
        text += fmt::format(", {} {}", state.second[i], pieces[quotas.all[i].piece].name());
      }
      text += '\n';
    }
  }
  if (const Weighing weighing(problem); weighing.is_weighted || weighing.seeks_best)
    text += "These are all the tilings, each taken once, whatever it weighs.\n";
  if (problem.up_to_symmetry)
    text += "These are all the tilings; the count takes like ones once.\n";
  return text;
}

}  // namespace tilecount
