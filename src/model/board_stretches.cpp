// A stretch is a crop of the board: its own slices, and as many more as a piece can reach.

#include "model/board_stretches.hpp"

#include <algorithm>

#include "lattice/cell_index.hpp"
#include "lattice/crop.hpp"
#include "lattice/directions.hpp"
#include "lattice/strip.hpp"
#include "model/placements.hpp"

namespace tilecount {
namespace {

class BoardStretches final : public Stretches {
 public:
  BoardStretches(Board board, Pieces pieces, std::size_t axis, std::uint64_t step)
      : board_(std::move(board)),
        pieces_(std::move(pieces)),
        axis_(axis),
        length_(side_of(board_.extent(), axis)),
        thickness_(axis == 1 ? lattice_of(board_).kinds.size() : 1),
        step_(step * thickness_),
        reach_(reach_along(pieces_, axis) / thickness_ * thickness_) {}

  [[nodiscard]] std::uint64_t count() const override { return (length_ - 1) / step_ + 1; }
  [[nodiscard]] Stretch at(std::uint64_t index) const override {
    return stretch_of(crop(board_, along(index * step_), extent_at(index)));
  }
  [[nodiscard]] Stretch widest() const override { return stretch_of(first_box()); }
  [[nodiscard]] double cover_bytes() const override {
    return tilecount::cover_bytes(first_box(), pieces_);
  }

 private:
  [[nodiscard]] Cell along(std::uint64_t distance) const {
    Cell position;
    coordinate(position, axis_) = static_cast<std::int64_t>(distance);
    return position;
  }

  [[nodiscard]] Extent extent_at(std::uint64_t index) const {
    Extent extent = board_.extent();
    side(extent, axis_) = std::min(step_ + reach_, length_ - index * step_);
    return extent;
  }

  [[nodiscard]] Board first_box() const {
    const Extent extent = extent_at(0);
    return Board::box(extent.rows, extent.columns, extent.layers).set_grid(board_.grid());
  }

  [[nodiscard]] Stretch stretch_of(Board board) const {
    std::vector<Cell> cells = CellIndex(board).cells();
    SweepOrder order = order_along(lattice_of(board).in_units(cells), axis_);
    const auto own_cells = std::ranges::count_if(cells, [&](Cell cell) {
      return coordinate(cell, axis_) < static_cast<std::int64_t>(step_);
    });
    return {cover_of(board.set_wrap(board_.wrap()), pieces_), std::move(order),
            static_cast<std::size_t>(own_cells), std::move(cells), along(step_)};
  }

  Board board_;
  Pieces pieces_;
  std::size_t axis_;
  std::uint64_t length_;
  std::uint64_t thickness_;  // of a slice
  std::uint64_t step_;
  std::uint64_t reach_;
};

}  // namespace

std::shared_ptr<const Stretches> stretches_of(const Board& board, const Pieces& pieces) {
  constexpr std::uint64_t cells_per_stretch = 8192;
  constexpr double widest_section = 32;
  const std::size_t axis = longest_axis(board);
  const Extent units = lattice_of(board).in_units(board.extent());
  const double section = static_cast<double>(side_of(units, (axis + 1) % 3)) *
                         static_cast<double>(side_of(units, (axis + 2) % 3));
  const bool has_free_ends = !joins(board.wrap(), axis) && (axis == 2 || !is_twisted(board.wrap()));
  if (!has_free_ends || section > widest_section || board.area() <= 2 * cells_per_stretch) {
    return nullptr;
  }
  return stretches_along(board, pieces, axis,
                         cells_per_stretch / static_cast<std::uint64_t>(section));
}

std::shared_ptr<const Stretches> stretches_along(const Board& board, const Pieces& pieces,
                                                 std::size_t axis, std::uint64_t step) {
  return std::make_shared<BoardStretches>(board, pieces, axis, step);
}

}  // namespace tilecount
