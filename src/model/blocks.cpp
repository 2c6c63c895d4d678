// Backtracking gets lost on a wide board, where a wrong piece shows only many rows later. But most
// wide boards that can be tiled at all can be cut, straight across again and again, into a few
// kinds of small box: the "prime boxes" of Klarner. Those are found by a search, and a table tells
// which larger boxes they make up.

#include "model/blocks.hpp"

#include <algorithm>

#include "lattice/cell_index.hpp"

namespace tilecount {
namespace {

using Sides = std::array<std::size_t, 3>;

std::size_t cells_in_box(const Sides& sides) { return sides[0] * sides[1] * sides[2]; }

Sides sides_in_units(const Board& board) {
  const Extent units = lattice_of(board).in_units(board.extent());
  return {units.rows, units.columns, units.layers};
}

// Each comes after those that lie within it.
void for_each_box(const Sides& most, const std::function<void(const Sides&)>& visit) {
  for (std::size_t rows = 1; rows <= most[0]; ++rows) {
    for (std::size_t columns = 1; columns <= most[1]; ++columns) {
      for (std::size_t layers = 1; layers <= most[2]; ++layers) visit({rows, columns, layers});
    }
  }
}

}  // namespace

bool Blocks::suit(const Board& board, const Pieces& pieces) {
  return board.is_full() && !any_limited(pieces) && restrictions_of(pieces) == nullptr;
}

Blocks::Blocks(Board board, Pieces pieces, const Cover& cover)
    : board_(std::move(board)),
      pieces_(std::move(pieces)),
      cover_(cover),
      whole_(sides_in_units(board_)),
      cuts_(cells_in_box(whole_)) {
  constexpr std::size_t largest_prime = 600;
  for_each_box(whole_, [&](const Sides& sides) {
    if (cells_in_box(sides) <= largest_prime && sides != whole_) candidates_.push_back(sides);
  });
  std::ranges::stable_sort(candidates_, {}, cells_in_box);
}

Blocks::Cut& Blocks::cut_of(const Sides& sides) {
  return cuts_[((sides[0] - 1) * whole_[1] + sides[1] - 1) * whole_[2] + sides[2] - 1];
}

std::optional<Choices> Blocks::try_next(const Solver& solve) {
  if (candidates_.empty()) return std::nullopt;
  const Sides sides = candidates_[next_];
  next_ = (next_ + 1) % candidates_.size();
  if (cut_of(sides).axis != unknown) return std::nullopt;
  const BoardInstance box(
      Board::of_figure(Figure::box, {sides.begin(), sides.end()}, board_.grid()), pieces_);
  if (box.obstacle() || box.proof_by_colouring()) return std::nullopt;
  const Cover cover = box.list();
  const std::optional<Choices> tiling = solve(box, cover);
  if (!tiling) return std::nullopt;
  cut_of(sides) = {prime, static_cast<std::uint32_t>(primes_.size())};
  primes_.emplace_back();
  const std::vector<Cell> positions = box.positions();
  for (const std::uint32_t index : *tiling) {
    PlacedPiece& placed =
        primes_.back().emplace_back(PlacedPiece{cover.placements[index].piece, {}});
    for (const std::uint32_t cell : cover.cells_of(cover.placements[index]))
      placed.cells.push_back(positions[cell]);
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (std::ranges::count(prime_sides_[axis], sides[axis]) == 0)
      prime_sides_[axis].push_back(sides[axis]);
  }
  combine();
  return cut_of(whole_).axis != unknown ? std::optional(assemble()) : std::nullopt;
}

// Only cuts that take off a prime's side are tried, which keeps the table linear in its size.
void Blocks::combine() {
  for_each_box(whole_, [&](const Sides& sides) {
    Cut& cut = cut_of(sides);
    for (std::uint8_t axis = 0; axis < 3 && cut.axis == unknown; ++axis) {
      for (const std::size_t at : prime_sides_[axis]) {
        if (at >= sides[axis]) continue;
        Sides first = sides;
        Sides second = sides;
        second[axis] -= first[axis] = at;
        if (cut_of(first).axis != unknown && cut_of(second).axis != unknown)
          cut = {axis, static_cast<std::uint32_t>(at)};
      }
    }
  });
}

Choices Blocks::assemble() {
  const CellIndex index(board_);
  const Lists by_cell = placements_by_cell(cover_);
  Choices tiling;
  const auto lay = [&](const PlacedPiece& placed, const Cell& corner) {
    std::vector<std::uint32_t> cells;
    cells.reserve(placed.cells.size());
    for (const Cell& cell : placed.cells) cells.push_back(index.find(corner + cell).value());
    tiling.push_back(*std::ranges::find_if(by_cell[cells.front()], [&](std::uint32_t other) {
      const Placement& placement = cover_.placements[other];
      return placement.piece == placed.piece &&
             std::ranges::is_permutation(cover_.cells_of(placement), cells);
    }));
  };
  for (std::vector<std::pair<Sides, Cell>> pending{{whole_, {}}}; !pending.empty();) {
    auto [sides, corner] = pending.back();
    pending.pop_back();
    const auto [axis, at] = cut_of(sides);
    if (axis == prime) {
      for (const PlacedPiece& placed : primes_[at])
        lay(placed, lattice_of(board_).in_cells(corner));
      continue;
    }
    pending.emplace_back(sides, corner).first[axis] = at;
    sides[axis] -= at;
    coordinate(corner, axis) += at;
    pending.emplace_back(sides, corner);
  }
  return tiling;
}

}  // namespace tilecount
