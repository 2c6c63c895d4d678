#include "model/tile_sets.hpp"

#include <algorithm>
#include <sstream>

#include "lattice/compass.hpp"
#include "lattice/describe.hpp"
#include "lattice/seams.hpp"
#include "model/pieces.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

using Room = std::array<std::uint64_t, 2>;

// The most rows and columns that a member may have. A size that the problem names is a member even
// where it does not fit, so that all of a family's boards know it.
Room room_for(const TilingProblem& problem, const std::optional<std::string>& tallies) {
  const auto [rows, columns, layers] = problem.board.extent();
  std::array sides{rows, columns, layers};
  if (!problem.board.is_flat() && problem.moves != Moves::fixed)
    std::ranges::sort(sides, std::greater{});
  Room room{std::max<std::uint64_t>(sides[0], 1), std::max<std::uint64_t>(sides[1], 1)};
  const auto is_limited_set = [](const Tile& tile) {
    return has_every_size(tile) && tile.copies.least > 0;
  };
  if (is_twisted(problem.board.wrap()) || std::ranges::any_of(problem.tiles, is_limited_set))
    return room;
  std::istringstream tallied(tallies.value_or(""));
  std::vector<std::string> names{problem.most.value_or(""), problem.fewest.value_or("")};
  while (std::getline(tallied, names.emplace_back(), ',')) {
  }
  for (const TileWeight& each : problem.tile_weights) names.push_back(each.name);
  for (const std::vector<std::string>& list : problem.rules.apart)
    names.insert(names.end(), list.begin(), list.end());
  for (const std::string& name : names) {
    std::istringstream text(name == "domino" ? "1x2" : name);
    Room named{};
    char times = 0;
    if (text >> named[0] >> times >> named[1] && times == 'x')
      room = {std::max(room[0], named[0]), std::max(room[1], named[1])};
  }
  return room;
}

void add_members(const Tile& set, const Room& room, const TilingProblem& problem,
                 std::vector<Tile>& tiles) {
  constexpr std::int64_t most_cells_in_all = 2'000'000;
  const auto [most_rows, most_columns] = room;
  const bool are_squares = set.kind == Tile::Kind::squares;
  std::int64_t cells = 0;
  for (std::int64_t rows = 1; std::cmp_less_equal(rows, most_rows); ++rows) {
    const auto height = static_cast<std::uint64_t>(rows);
    if (are_squares && height > most_columns) return;
    const std::uint64_t widest = are_squares                                ? height
                                 : set.kind == Tile::Kind::bars && rows > 1 ? 1
                                                                            : most_columns;
    for (std::int64_t columns = are_squares ? rows : 1; std::cmp_less_equal(columns, widest);
         ++columns) {
      cells += rows * columns;
      if (cells > most_cells_in_all) {
        past_limit("the {} that fit {} have over {} cells in all, which is the limit{}", set.name,
                   describe(problem.board), most_cells_in_all,
                   are_squares ? "" : " for this question; see the manual's page on tiles");
      }
      Tile tile{
          rectangle_name(rows, columns, problem.moves == Moves::fixed), {}, set.copies, set.set};
      for (std::int64_t i = 0; i < rows * columns; ++i)
        tile.cells.push_back({i / columns, i % columns});
      tiles.push_back(tile);
      if (rows * columns > 2 || (rows == 2 && problem.moves == Moves::fixed)) continue;
      tile.name = rows * columns == 1 ? "monomino" : "domino";
      tiles.push_back(tile);
    }
  }
}

}  // namespace

std::vector<Tile> with_every_size(const TilingProblem& problem,
                                  const std::optional<std::string>& tallies) {
  std::vector<Tile> tiles;
  unsigned spare_set = ~0U;
  for (Tile tile : problem.tiles) {
    if (!has_every_size(tile)) {
      tiles.push_back(std::move(tile));
      continue;
    }
    if (problem.board.grid() != Grid::square || problem.board.cell_names() != nullptr)
      bad_input("the tiles '{}' are for boards of squares", tile.name);
    if (tile.moves) bad_input("the tiles '{}' have no moves of their own; use --moves", tile.name);
    if (tile.set == 0) tile.set = spare_set--;
    add_members(tile, room_for(problem, tallies), problem, tiles);
  }
  return tiles;
}

std::string rectangle_name(std::int64_t rows, std::int64_t columns, bool is_fixed) {
  if (!is_fixed && rows > columns) std::swap(rows, columns);
  return fmt::format("{}x{}", rows, columns);
}

bool counts_tiles(const TilingProblem& problem, const std::optional<std::string>& tallies) {
  return tallies || problem.most || problem.fewest || !problem.tile_weights.empty();
}

bool suits_walls(const TilingProblem& problem, const std::optional<std::string>& tallies) {
  if (problem.tiles.size() != 1) return false;
  const Tile& set = problem.tiles.front();
  const auto is_all = [](const std::optional<std::string>& name) {
    return name.value_or("tiles") == "tiles";
  };
  return (set.kind == Tile::Kind::rectangles || set.kind == Tile::Kind::bars) &&
         !set.copies.limited() && !set.moves && !has_restrictions(problem) &&
         is_flat_grid_of_squares(problem.board) && !is_twisted(problem.board.wrap()) &&
         !problem.gaps && problem.rules.apart.empty() && problem.placement_weights.empty() &&
         is_all(tallies) && is_all(problem.most) && is_all(problem.fewest) &&
         std::ranges::all_of(problem.tile_weights, is_all, &TileWeight::name) &&
         !(problem.up_to_symmetry && counts_tiles(problem, tallies));
}

}  // namespace tilecount
