#include "model/cover.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "model/cell_index.hpp"

namespace tilecount {
namespace {

bool fits_extent(const Shape& shape, const Board& board) {
  const Extent needed = extent_of(shape);
  const Wrap wrap = board.wrap();
  return needed.layers <= board.extent().layers &&
         (wrap != Wrap::none || needed.columns <= board.extent().columns) &&
         (wrap == Wrap::torus || wrap == Wrap::klein || needed.rows <= board.extent().rows);
}

struct Orientation {
  const Shape* shape;
  std::uint32_t piece;
  std::uint32_t index;
};

std::vector<Orientation> usable_orientations(const Board& board, const Pieces& pieces) {
  std::vector<Orientation> usable;
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    if (pieces[piece].copies.most == 0) continue;
    const std::vector<Shape>& shapes = pieces[piece].orientations;
    for (std::uint32_t index = 0; index < shapes.size(); ++index) {
      if (fits_extent(shapes[index], board)) usable.push_back({&shapes[index], piece, index});
    }
  }
  return usable;
}

// Fills `cells` with those under the shape when its first cell is at `anchor`, if all are there.
bool lay(const Shape& shape, const Cell& anchor, const Board& board, const CellIndex& index,
         std::vector<std::uint32_t>& cells) {
  cells.clear();
  const Cell& first = shape.front();
  for (const Cell& cell : shape) {
    const Cell lifted{anchor.row + cell.row - first.row, anchor.column + cell.column - first.column,
                      anchor.layer + cell.layer - first.layer};
    const std::optional<std::uint32_t> found = index.find(fold(lifted, board).cell);
    if (!found) return false;
    cells.push_back(*found);
  }
  if (board.wrap() == Wrap::none) return true;
  std::vector<std::uint32_t> sorted = cells;
  std::sort(sorted.begin(), sorted.end());
  return std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end();
}

// The least x >= 0 with the sum of 2^(-x * size) at most 1, rounded up.
double kraft_exponent(const std::vector<std::uint32_t>& sizes) {
  double low = 0;
  double high = std::log2(static_cast<double>(sizes.size())) + 1;
  for (int step = 0; step < 24; ++step) {
    const double middle = (low + high) / 2;
    double sum = 0;
    for (const std::uint32_t size : sizes) sum += std::exp2(-middle * size);
    (sum <= 1 - 1e-9 ? high : low) = middle;
  }
  return high;
}

}  // namespace

double cover_entries(const Board& board, const Pieces& pieces) {
  double per_cell = 0;
  for (const Orientation& orientation : usable_orientations(board, pieces)) {
    per_cell += static_cast<double>(orientation.shape->size());
  }
  return per_cell * board.area().get_d();
}

Cover cover_of(const Board& board, const Pieces& pieces) {
  const CellIndex index(board);
  const std::vector<Orientation> usable = usable_orientations(board, pieces);
  Cover cover;
  cover.cells = index.cells();
  std::vector<std::uint32_t> cells;
  for (const Cell& anchor : cover.cells) {
    for (const Orientation& orientation : usable) {
      if (!lay(*orientation.shape, anchor, board, index, cells)) continue;
      cover.placements.push_back({static_cast<std::uint32_t>(cover.covered.size()),
                                  static_cast<std::uint32_t>(cells.size()), orientation.piece,
                                  orientation.index});
      cover.covered.insert(cover.covered.end(), cells.begin(), cells.end());
    }
  }
  return cover;
}

// Kraft's inequality. Fill the first empty cell again and again, taking each placement that starts
// there with probability 2^(-x * size). If those sum to at most 1 at every cell, each tiling comes
// out with probability 2^(-x * cells), so there are at most 2^(x * cells) of them. A cell whose
// sum is s > 1 has its probabilities divided by s, which costs log2(s) more bits; that lets x suit
// the common cells rather than those at a seam.
double count_bits_bound(const Cover& cover) {
  const Lists starting(cover.cells.size(), [&](const auto& add) {
    for (const Placement& placement : cover.placements) {
      add(std::ranges::min(cover.cells_of(placement)), placement.size);
    }
  });
  std::map<std::vector<std::uint32_t>, double> cells_with_sizes;
  std::vector<std::uint32_t> sizes;
  for (std::size_t cell = 0; cell < cover.cells.size(); ++cell) {
    sizes.assign(starting[cell].begin(), starting[cell].end());
    std::sort(sizes.begin(), sizes.end());
    if (!sizes.empty()) ++cells_with_sizes[sizes];
  }
  const auto bound_at = [&](double exponent) {
    double bits = exponent * static_cast<double>(cover.cells.size());
    for (const auto& [kind, cells] : cells_with_sizes) {
      double sum = 0;
      for (const std::uint32_t size : kind) sum += std::exp2(-exponent * size);
      bits += cells * std::log2(std::max(sum, 1.0));
    }
    return bits;
  };
  double best = bound_at(0);
  if (!cells_with_sizes.empty()) {
    const auto commonest = std::ranges::max_element(cells_with_sizes, {},
                                                    [](const auto& entry) { return entry.second; });
    best = std::min(best, bound_at(kraft_exponent(commonest->first)));
  }
  return best * (1 + 1e-9) + 1;
}

Lists placements_by_cell(const Cover& cover) {
  return {cover.cells.size(), [&](const auto& add) {
            for (std::size_t index = 0; index < cover.placements.size(); ++index) {
              for (const std::uint32_t cell : cover.cells_of(cover.placements[index])) {
                add(cell, index);
              }
            }
          }};
}

}  // namespace tilecount
