#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tilecount/board.hpp"

namespace tilecount {

/// Numbers a board's cells in reading order.
class CellIndex {
 public:
  explicit CellIndex(const Board& board);

  [[nodiscard]] std::vector<Cell> cells() const;
  [[nodiscard]] std::optional<std::uint32_t> find(const Cell& cell) const;

 private:
  std::vector<Run> runs_;
  std::vector<std::uint32_t> first_number_;
};

}  // namespace tilecount
