#include "instance/cover.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "lattice/cell_index.hpp"

namespace tilecount {
namespace {

struct Orientation {
  const Shape* shape;
  std::uint32_t piece;
  std::uint16_t index;
  Cell anchor;
};

std::vector<Orientation> usable_orientations(const Board& board, const Pieces& pieces) {
  std::vector<Orientation> usable;
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    if (!pieces[piece].is_usable()) continue;
    const std::vector<Shape>& shapes = pieces[piece].orientations;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
      const Shape& shape = shapes[index];
      if (!fits_extent(shape, board)) continue;
      usable.push_back({&shape, piece, static_cast<std::uint16_t>(index), shape[anchor_of(shape)]});
    }
  }
  return usable;
}

// Fills `cells` with those under the shape when its anchor is at `position`, if all are there.
bool lay(const Orientation& orientation, const Cell& position, const Board& board,
         const CellIndex& index, std::vector<std::uint32_t>& cells) {
  cells.clear();
  for (const Cell& cell : *orientation.shape) {
    const Cell lifted = position + (cell - orientation.anchor);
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

void Cover::add(Placement placement, std::span<const std::uint32_t> under) {
  placement.begin = static_cast<std::uint32_t>(covered.size());
  placement.size = static_cast<std::uint32_t>(under.size());
  placements.push_back(placement);
  covered.insert(covered.end(), under.begin(), under.end());
}

std::size_t anchor_of(const Shape& shape) {
  return static_cast<std::size_t>(std::ranges::find(shape, 0, &Cell::column) - shape.begin());
}

bool fits_extent(const Shape& shape, const Board& board) {
  const Extent needed = extent_of(shape);
  const Wrap wrap = board.wrap();
  return needed.layers <= board.extent().layers &&
         (wrap != Wrap::none || needed.columns <= board.extent().columns) &&
         (wrap == Wrap::torus || wrap == Wrap::klein || needed.rows <= board.extent().rows);
}

double cover_entries(const Board& board, const Pieces& pieces) {
  double per_cell = 0;
  for (const Orientation& orientation : usable_orientations(board, pieces)) {
    per_cell += static_cast<double>(orientation.shape->size());
  }
  return per_cell * board.area().get_d();
}

double cover_bytes(const Board& board, const Pieces& pieces) {
  const std::size_t per_cell =
      sizeof(Cell) + sizeof(Placement) * usable_orientations(board, pieces).size();
  return static_cast<double>(per_cell) * board.area().get_d() +
         sizeof(std::uint32_t) * cover_entries(board, pieces);
}

Cover cover_of(const Board& board, const Pieces& pieces) {
  const CellIndex index(board);
  const std::vector<Orientation> usable = usable_orientations(board, pieces);
  Cover cover;
  cover.cells = index.cells();
  for (const Piece& piece : pieces) cover.limits.push_back(piece.copies);
  std::vector<std::uint32_t> cells;
  for (const Cell& position : cover.cells) {
    for (const Orientation& orientation : usable) {
      if (!lay(orientation, position, board, index, cells)) continue;
      cover.add({.piece = orientation.piece, .orientation = orientation.index}, cells);
    }
  }
  return cover;
}

std::vector<Cell> unwrapped_cells(const Cover& cover, const Placement& placement,
                                  const Pieces& pieces) {
  std::vector<Cell> cells = pieces[placement.piece].orientations[placement.orientation];
  const std::size_t anchor = anchor_of(cells);
  const Cell shift = cover.cells[cover.cells_of(placement)[anchor]] - cells[anchor];
  for (Cell& cell : cells) cell = cell + shift;
  return cells;
}

// Kraft's inequality. Fill the first empty cell again and again, taking each placement that starts
// there with probability 2^(-x * size). If those sum to at most 1 at every cell, each tiling comes
// out with probability 2^(-x * cells), so there are at most 2^(x * cells) of them. A cell whose
// sum is s > 1 has its probabilities divided by s, which costs log2(s) more bits; that lets x suit
// the common cells rather than those at a seam.
double slice_bits_bound(const Cover& cover, std::span<const std::uint32_t> ranks,
                        std::size_t taken) {
  const auto rank = [&](std::uint32_t cell) { return ranks.empty() ? cell : ranks[cell]; };
  const Lists starting(cover.cells.size(), [&](const auto& add) {
    for (const Placement& placement : cover.placements) {
      add(std::ranges::min(cover.cells_of(placement), {}, rank), placement.size);
    }
  });
  std::map<std::vector<std::uint32_t>, double> cells_with_sizes;
  std::vector<std::uint32_t> sizes;
  for (std::size_t cell = 0; cell < cover.cells.size(); ++cell) {
    if (rank(static_cast<std::uint32_t>(cell)) >= taken) continue;
    sizes.assign(starting[cell].begin(), starting[cell].end());
    std::sort(sizes.begin(), sizes.end());
    if (!sizes.empty()) ++cells_with_sizes[sizes];
  }
  const auto bound_at = [&](double exponent) {
    double bits = exponent * static_cast<double>(taken);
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
  return best * (1 + 1e-9);
}

double count_bits_bound(const Cover& cover, std::span<const std::uint32_t> ranks) {
  return slice_bits_bound(cover, ranks, cover.cells.size()) + 1;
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
