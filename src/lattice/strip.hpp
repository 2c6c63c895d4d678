#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lattice/seams.hpp"

namespace tilecount {

/// In unit cells. The first, if several are as long.
std::size_t longest_axis(const Board& board);

/// A box seen along its longest side, whose holes keep their distance to the nearer end; or a stack
/// of flat boards, seen along its layers. A slice is one unit cell thick.
class Strip {
 public:
  static constexpr std::uint64_t widest_margin = 10'000;

  /// Absent for a board that is neither, or has holes far from its ends.
  static std::optional<Strip> of(const Board& board);

  [[nodiscard]] std::size_t axis() const { return axis_; }
  [[nodiscard]] std::uint64_t length() const { return length_; }
  /// The longer of the other two sides.
  [[nodiscard]] std::uint64_t breadth() const;
  /// The cells of a slice far from the ends.
  [[nodiscard]] double section() const;
  /// How many slices at either end may have holes.
  [[nodiscard]] std::uint64_t margin() const { return margin_; }
  [[nodiscard]] bool has_holes_at_far_end() const;
  [[nodiscard]] bool has_joined_ends() const;
  [[nodiscard]] bool is_twisted() const { return tilecount::is_twisted(wrap_); }
  /// The coordinates along the axis that one slice takes up.
  [[nodiscard]] std::uint64_t thickness() const;

  /// The length must be at least the margin.
  [[nodiscard]] Board with_length(std::uint64_t length) const;

 private:
  std::optional<Board> stacked_;
  Extent extent_;  // in unit cells
  Grid grid_ = Grid::square;
  Wrap wrap_ = Wrap::none;
  std::size_t axis_ = 0;
  std::uint64_t length_ = 0;
  std::uint64_t margin_ = 0;
  std::vector<Cell> holes_;  // negative along the axis if counted from the far end
};

}  // namespace tilecount
