#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tilecount/board.hpp"

namespace tilecount::determinant {

inline constexpr std::uint32_t no_cell = ~std::uint32_t{0};

/// A flat board's cells in reading order, coloured like a chessboard, with Kasteleyn's signs.
/// Edges along a row have sign +1. The sign of the edge below a cell alternates over the cells
/// that are present in its row, which keeps holes of odd area right.
class Graph {
 public:
  Graph(const std::vector<Run>& runs, bool swap_colours);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(flags_.size()); }
  [[nodiscard]] bool is_white(std::uint32_t cell) const { return (flags_[cell] & white) != 0; }
  [[nodiscard]] std::uint32_t left(std::uint32_t cell) const {
    return (flags_[cell] & has_left) != 0 ? cell - 1 : no_cell;
  }
  [[nodiscard]] std::uint32_t right(std::uint32_t cell) const {
    return (flags_[cell] & has_right) != 0 ? cell + 1 : no_cell;
  }
  [[nodiscard]] std::uint32_t up(std::uint32_t cell) const { return vertical_[cell][0]; }
  [[nodiscard]] std::uint32_t down(std::uint32_t cell) const { return vertical_[cell][1]; }
  [[nodiscard]] std::array<std::uint32_t, 4> neighbours(std::uint32_t cell) const {
    return {left(cell), right(cell), up(cell), down(cell)};
  }
  [[nodiscard]] int sign_below(std::uint32_t cell) const {
    return (flags_[cell] & negative_below) != 0 ? -1 : 1;
  }
  /// Whether the cell's column is even; pairing such cells to the right makes a level tiling.
  [[nodiscard]] bool starts_pair(std::uint32_t cell) const {
    return (flags_[cell] & even_column) != 0;
  }

  /// Whether each tiling's term is negative in the determinant that has the white cells as rows and
  /// the black ones as columns, both in reading order.
  [[nodiscard]] bool tilings_are_negative() const { return tilings_are_negative_; }

 private:
  [[nodiscard]] bool find_sign(const std::vector<Run>& runs, bool swap_colours) const;

  enum Flag : std::uint8_t {
    white = 1,
    has_left = 2,
    has_right = 4,
    negative_below = 8,
    even_column = 16
  };

  std::vector<std::uint8_t> flags_;
  std::vector<std::array<std::uint32_t, 2>> vertical_;
  bool tilings_are_negative_;
};

/// The board's runs, transposed if that makes its rows shorter, and upside down if `turned`.
std::vector<Run> runs_across(const Board& board, bool turned, bool& transposed);

}  // namespace tilecount::determinant
