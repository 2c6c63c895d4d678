#include "grid_oracle.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "helpers.hpp"

namespace tilecount::test {
namespace {

/// Along the rows, columns and layers, in thirds of a step, so that a triangle's centre is whole.
using Thirds = std::array<std::int64_t, 3>;
using Axes = std::array<Thirds, 3>;
using Patch = std::vector<Thirds>;

Thirds plus(Thirds a, const Thirds& b, std::int64_t times = 1) {
  for (std::size_t i = 0; i < 3; ++i) a[i] += times * b[i];
  return a;
}

Thirds times(const Axes& axes, const Thirds& a) {
  return plus(plus(plus({}, axes[0], a[0]), axes[1], a[1]), axes[2], a[2]);
}

std::int64_t dot(const Thirds& a, const Thirds& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Axes inner_products(Grid grid) {
  if (grid == Grid::square) return {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  if (grid == Grid::ball) return {{{2, 0, 1}, {0, 2, 1}, {1, 1, 2}}};
  if (grid == Grid::king || grid == Grid::knight) return {{{1, 0, 0}, {0, 1, 0}, {0, 0, 99}}};
  return {{{2, 1, 0}, {1, 2, 0}, {0, 0, 99}}};
}

std::vector<Axes> isometries(Grid grid, bool is_flat, bool may_mirror) {
  const Axes gram = inner_products(grid);
  std::vector<Axes> found;
  const std::function<void(Axes, std::size_t)> extend = [&](Axes axes, std::size_t next) {
    if (next == 3) {
      const auto& [a, b, c] = axes;
      const Thirds cross{b[1] * c[2] - b[2] * c[1], b[2] * c[0] - b[0] * c[2],
                         b[0] * c[1] - b[1] * c[0]};
      if ((may_mirror || dot(a, cross) > 0) && (!is_flat || c == Thirds{0, 0, 1}))
        found.push_back(axes);
      return;
    }
    for (std::int64_t code = 0; code < 125; ++code) {
      axes[next] = {code / 25 - 2, code / 5 % 5 - 2, code % 5 - 2};
      bool fits = true;
      for (std::size_t i = 0; i <= next; ++i)
        fits = fits && dot(times(gram, axes[next]), axes[i]) == gram[next][i];
      if (fits) extend(axes, next + 1);
    }
  };
  extend({}, 0);
  return found;
}

Patch centres(const std::vector<Cell>& cells, Grid grid) {
  Patch patch;
  for (const auto& [row, column, layer] : cells) {
    const std::int64_t inset = grid == Grid::triangle ? 1 + (column & 1) : 0;
    patch.push_back(
        {3 * row + inset, 3 * (grid == Grid::triangle ? column >> 1 : column) + inset, 3 * layer});
  }
  std::ranges::sort(patch);
  return patch;
}

Patch moved(Patch patch, const Axes& turn, const Thirds& shift = {}) {
  for (Thirds& point : patch) point = plus(times(turn, point), shift);
  std::ranges::sort(patch);
  return patch;
}

bool is_whole(const Thirds& shift) { return shift[0] % 3 == 0 && shift[1] % 3 == 0; }

class GridOracle {
 public:
  GridOracle(const TilingProblem& problem, const std::vector<std::vector<Cell>>& shapes)
      : board_(problem.board), cells_(centres(cells_of(board_), board_.grid())) {
    const auto [rows, columns, layers] = board_.extent();
    const Wrap wrap = board_.wrap();
    laps_ = {static_cast<std::int64_t>(wrap == Wrap::torus || wrap == Wrap::torus3 ? 3 * rows : 0),
             static_cast<std::int64_t>(
                 wrap == Wrap::none ? 0 : 3 * columns / (board_.grid() == Grid::triangle ? 2 : 1)),
             static_cast<std::int64_t>(wrap == Wrap::torus3 ? 3 * layers : 0)};
    for (const Axes& turn :
         isometries(board_.grid(), board_.is_flat(), problem.moves == Moves::free)) {
      for (const std::vector<Cell>& shape : shapes) {
        const Patch patch = centres(shape, board_.grid());
        for (const Thirds& cell : cells_)
          offer(turn, patch, plus(cell, moved(patch, turn).front(), -1));
      }
    }
    for (const Axes& turn : isometries(board_.grid(), board_.is_flat(), true)) {
      if (problem.up_to_symmetry && !cells_.empty()) try_symmetry(turn);
    }
  }

  std::uint64_t count(std::uint64_t covered = 0) {
    const auto first = static_cast<std::size_t>(std::countr_one(covered));
    if (first == cells_.size()) return is_least_of_its_orbit() ? 1 : 0;
    std::uint64_t total = 0;
    for (const auto& [patch, under] : placements_) {
      if ((under >> first & 1) == 0 || (under & covered) != 0) continue;
      laid_.insert(patch);
      total += count(covered | under);
      laid_.erase(patch);
    }
    return total;
  }

 private:
  [[nodiscard]] Thirds folded(Thirds point) const {
    for (std::size_t i = 0; i < 3; ++i) {
      if (laps_[i] != 0) point[i] = (point[i] % laps_[i] + laps_[i]) % laps_[i];
    }
    return point;
  }

  [[nodiscard]] Patch laid(const Patch& patch, const Axes& turn, const Thirds& shift) const {
    const Thirds first = moved(patch, turn, shift).front();
    return moved(patch, turn, plus(shift, plus(folded(first), first, -1)));
  }

  void offer(const Axes& turn, const Patch& patch, const Thirds& shift) {
    std::uint64_t under = 0;
    for (const Thirds& point : moved(patch, turn, shift)) {
      const auto cell = std::ranges::find(cells_, folded(point));
      if (cell != cells_.end()) under |= 1ULL << (cell - cells_.begin());
    }
    if (is_whole(shift) && std::popcount(under) == std::ssize(patch))
      placements_[laid(patch, turn, shift)] = under;
  }

  void try_symmetry(const Axes& turn) {
    for (std::size_t i = 0; i < 3; ++i) {
      const Thirds& axis = turn[i];
      const Thirds size{std::abs(axis[0]), std::abs(axis[1]), std::abs(axis[2])};
      if (laps_[i] != 0 && (dot(axis, axis) != 1 || dot(size, laps_) != laps_[i])) return;
    }
    const auto [rows, columns, layers] = board_.extent();
    const Patch frame = board_.wrap() == Wrap::none
                            ? cells_
                            : centres(cells_of(Board::box(rows, columns, layers)), board_.grid());
    const Thirds shift = plus(frame.front(), moved(frame, turn).front(), -1);
    if (is_whole(shift) && moved(frame, turn, shift) == frame &&
        moved(cells_, turn, shift) == cells_)
      symmetries_.emplace_back(turn, shift);
  }

  [[nodiscard]] bool is_least_of_its_orbit() const {
    return std::ranges::none_of(symmetries_, [&](const auto& symmetry) {
      std::set<Patch> image;
      for (const Patch& patch : laid_) image.insert(laid(patch, symmetry.first, symmetry.second));
      return image < laid_;
    });
  }

  const Board& board_;
  Patch cells_;
  Thirds laps_{};  // 0 where there is no seam
  std::map<Patch, std::uint64_t> placements_;
  std::vector<std::pair<Axes, Thirds>> symmetries_;
  std::set<Patch> laid_;
};

}  // namespace

std::uint64_t count_on_any_grid(const TilingProblem& problem,
                                const std::vector<std::vector<Cell>>& shapes) {
  return GridOracle(problem, shapes).count();
}

}  // namespace tilecount::test
