// Thurston's height function (1990). Colour the cells like a chessboard. Going clockwise around a
// dark cell, the height rises by 1 along each side, but for the side that a tile crosses, where it
// falls back by all that it rose. Around a light cell it does the opposite.

#include "draw/heights.hpp"

#include <fmt/format.h>

#include "draw/canvas.hpp"
#include "draw/heat_maps.hpp"
#include "draw/owners.hpp"
#include "lattice/cell_index.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

// The rows and columns of a cell's corners, clockwise.
std::vector<std::array<std::size_t, 2>> corners_of(const Cell& cell, const Lattice& lattice) {
  std::vector<std::array<std::size_t, 2>> corners;
  for (const Point& corner : lattice.kind_of(cell).corners) {
    const double down = std::round(corner.y / lattice.row_step.y);
    corners.push_back(
        {static_cast<std::size_t>(cell.row + std::lround(down)),
         static_cast<std::size_t>(lattice.in_units(cell).column +
                                  std::lround(corner.x - down * lattice.row_step.x))});
  }
  return corners;
}

class HeightWalk {
 public:
  HeightWalk(const Board& board, const Tiling& tiling)
      : lattice_(lattice_of(board)),
        owners_(board, tiling),
        index_(board),
        is_done_(board.area().get_ui()) {
    const Extent units = lattice_.in_units(board.extent());
    if (!is_done_.empty())
      heights.rows.assign(units.rows + 1,
                          std::vector<std::optional<std::int64_t>>(units.columns + 1));
    for (const Cell& cell : index_.cells()) spread_from(cell);
  }

  Heights heights;

 private:
  // To all cells that share a corner, and theirs in turn.
  void spread_from(const Cell& start) {
    if (!go_around(start, true)) return;
    const std::int64_t reach = lattice_.period() == 1 ? 1 : 3;
    for (std::vector pending{start}; !pending.empty();) {
      const Cell cell = pending.back();
      pending.pop_back();
      for (Cell step{-1}; step.row <= 1; ++step.row) {
        for (step.column = -reach; step.column <= reach; ++step.column) {
          if (go_around(cell + step, false)) pending.push_back(cell + step);
        }
      }
    }
  }

  // False if the cell is done, or if none of its corners is and it may not start afresh.
  bool go_around(const Cell& cell, bool may_start) {
    const std::optional<std::uint32_t> number =
        owners_[cell] == Owners::blocked ? std::nullopt : index_.find(cell);
    if (!number || is_done_[*number]) return false;
    const auto corners = corners_of(cell, lattice_);
    const std::size_t sides = corners.size();
    const auto at = [&](std::size_t i) -> auto& {
      return heights.rows[corners[i % sides][0]][corners[i % sides][1]];
    };
    std::size_t first = 0;
    while (first < sides && !at(first)) ++first;
    if (first == sides && !may_start) return false;
    if (first == sides)
      first = static_cast<std::size_t>(std::ranges::min_element(corners) - corners.begin());
    const std::int64_t rise =
        (cell.column + (lattice_.period() == 1 ? cell.row : 0)) % 2 == 0 ? 1 : -1;
    std::int64_t height = at(first).value_or(0);
    for (std::size_t i = first; i < first + sides; ++i) {
      const bool is_crossed =
          owners_[cell + lattice_.kind_of(cell).sides[i % sides]] == owners_[cell];
      height += is_crossed ? rise - rise * std::ssize(corners) : rise;
      if (std::exchange(at(i + 1), height).value_or(height) != height)
        bad_input(
            "--heights: a hole has more cells of one colour, so the height changes around it");
    }
    is_done_[*number] = true;
    return true;
  }

  const Lattice& lattice_;
  Owners owners_;
  CellIndex index_;
  std::vector<bool> is_done_;
};

double mean_height(const Heights& heights, const Cell& cell, const Lattice& lattice) {
  const auto corners = corners_of(cell, lattice);
  double sum = 0;
  for (const auto& [row, column] : corners) {
    if (row >= heights.rows.size() || column >= heights.rows[row].size())
      bad_input("the heights do not fit the board");
    sum += static_cast<double>(heights.rows[row][column].value_or(0));
  }
  return sum / static_cast<double>(corners.size());
}

}  // namespace

void require_heights(const Board& board) {
  if (board.cell_names() != nullptr || !board.is_flat() || board.wrap() != Wrap::none ||
      (board.grid() != Grid::square && board.grid() != Grid::triangle))
    bad_input("--heights is for flat boards of squares or triangles, without --wrap");
}

Heights heights(const Board& board, const Tiling& tiling) {
  require_heights(board);
  const auto is_domino = [&](const PlacedTile& tile) {
    return tile.cells.size() == 2 &&
           std::ranges::count(lattice_of(board).kind_of(tile.cells[0]).sides,
                              tile.cells[1] - tile.cells[0]) > 0;
  };
  if (!std::ranges::all_of(tiling, is_domino) || 2 * tiling.size() != board.area())
    bad_input("--heights is for dominoes or lozenges alone, without gaps");
  return HeightWalk(board, tiling).heights;
}

std::string to_text(const Heights& heights) {
  std::size_t width = 1;
  for (const auto& row : heights.rows) {
    for (const std::optional<std::int64_t>& height : row)
      width = std::max(width, std::to_string(height.value_or(0)).size());
  }
  std::string text;
  for (const auto& row : heights.rows) {
    for (const std::optional<std::int64_t>& height : row)
      text += fmt::format("{:>{}}{}", height ? std::to_string(*height) : ".", width,
                          &height == &row.back() ? '\n' : ' ');
  }
  return text;
}

std::string draw(const Board& board, std::span<const Heights> surfaces, ImageFormat format) {
  require_heights(board);
  require_few_ways(surfaces.size());
  const Lattice& lattice = lattice_of(board);
  const std::vector<Cell> cells = CellIndex(board).cells();
  HeatScale scale;
  for (const Heights& surface : surfaces) {
    for (const Cell& cell : cells) scale.include(mean_height(surface, cell, lattice));
  }
  const Canvas canvas = Canvas::for_board(board, surfaces.size(), 28);
  std::vector<Scene> scenes;
  for (const Heights& surface : surfaces) {
    const auto paint = [&](const Cell& cell) {
      return scale.colour_of(mean_height(surface, cell, lattice));
    };
    scenes.push_back(layer_by_layer(
        board, [&](std::span<const Cell> layer) { return canvas.painted(layer, paint); }));
  }
  Scene scene = side_by_side(std::move(scenes));
  scene.append_below(scale.legend("height"), 16);
  return encode(std::move(scene), format);
}

}  // namespace tilecount
