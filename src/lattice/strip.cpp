#include "lattice/strip.hpp"

#include <algorithm>

#include "lattice/lattice.hpp"

namespace tilecount {

std::size_t longest_axis(const Board& board) {
  const Extent extent = lattice_of(board).in_units(board.extent());
  return std::ranges::max({0U, 1U, 2U}, {},
                          [&](std::size_t axis) { return side_of(extent, axis); });
}

std::optional<Strip> Strip::of(const Board& board) {
  Strip strip;
  strip.stacked_ = board.cross_section();
  std::optional<std::vector<Cell>> holes =
      strip.stacked_ ? std::vector<Cell>() : board.blocked_in_box();
  if (!holes) return std::nullopt;
  strip.extent_ = lattice_of(board).in_units(board.extent());
  strip.grid_ = board.grid();
  strip.wrap_ = board.wrap();
  strip.axis_ = strip.stacked_ ? 2 : longest_axis(board);
  strip.length_ = side_of(strip.extent_, strip.axis_);
  for (Cell& hole : *holes) {
    const auto before = static_cast<std::uint64_t>(coordinate(hole, strip.axis_));
    const std::uint64_t after = strip.length_ * strip.thickness() - 1 - before;
    strip.margin_ = std::max(strip.margin_, std::min(before, after) / strip.thickness() + 1);
    if (after < before) coordinate(hole, strip.axis_) = -1 - static_cast<std::int64_t>(after);
  }
  strip.holes_ = std::move(*holes);
  return strip.margin_ <= widest_margin ? std::optional(strip) : std::nullopt;
}

std::uint64_t Strip::thickness() const { return axis_ == 1 ? lattice_of(grid_).kinds.size() : 1; }

std::uint64_t Strip::breadth() const {
  Extent extent = extent_;
  return std::max(side(extent, (axis_ + 1) % 3), side(extent, (axis_ + 2) % 3));
}

double Strip::section() const {
  if (stacked_) return stacked_->area().get_d();
  Extent extent = extent_;
  return static_cast<double>(lattice_of(grid_).period()) *
         static_cast<double>(side(extent, (axis_ + 1) % 3)) *
         static_cast<double>(side(extent, (axis_ + 2) % 3));
}

bool Strip::has_holes_at_far_end() const {
  return std::ranges::any_of(holes_, [&](Cell hole) { return coordinate(hole, axis_) < 0; });
}

bool Strip::has_joined_ends() const { return joins(wrap_, axis_) || (axis_ == 0 && is_twisted()); }

Board Strip::with_length(std::uint64_t length) const {
  if (stacked_) return stacked_->stacked(length);
  Extent extent = extent_;
  side(extent, axis_) = length;
  Board board = Board::of_figure(Figure::box, {extent.rows, extent.columns, extent.layers}, grid_);
  const std::uint64_t end = length * thickness();
  for (Cell hole : holes_) {
    std::int64_t& along = coordinate(hole, axis_);
    if (along < 0) along = static_cast<std::int64_t>(end + static_cast<std::uint64_t>(along));
    board.block(hole);
  }
  return board.set_wrap(wrap_);
}

}  // namespace tilecount
