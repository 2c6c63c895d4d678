#pragma once

#include <vector>

#include "runtime/monitor.hpp"

namespace tilecount::formula {

/// The chances with which domino shuffling must fill its empty blocks to follow some weights.
class Renewal {
 public:
  /// The logarithms of the weights, row by row in the square of side 2 * order in which samples.cpp
  /// keeps the dominoes.
  Renewal(std::size_t order, std::vector<double> logarithms);

  /// The blocks whose chances differ, at all orders together.
  [[nodiscard]] double blocks() const;
  void work_out(Monitor& monitor);

  /// That of the pair on the main diagonal, in a block of the diamond of order `size`.
  [[nodiscard]] double chance(std::size_t size, std::size_t row, std::size_t column) const {
    const std::size_t across = std::min(size, period_);
    return chances_[size - 1][row % across * across + column % across];
  }

 private:
  std::size_t order_;
  std::size_t period_;  // in blocks, along both rows and columns
  std::vector<double> logarithms_;
  std::vector<std::vector<double>> chances_;
};

}  // namespace tilecount::formula
