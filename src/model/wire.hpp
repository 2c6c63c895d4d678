#pragma once

#include <cstdint>
#include <vector>

namespace tilecount {

/// Cells that carry a number from one placement to another. The one that writes it covers those
/// where it has a 1, and the one that reads it must cover the rest.
struct Wire {
  std::uint32_t first = 0;
  std::uint32_t bits = 0;

  void write(std::uint32_t number, std::vector<std::uint32_t>& cells) const {
    for (std::uint32_t bit = 0; bit < bits; ++bit) {
      if ((number >> bit & 1) != 0) cells.push_back(first + bit);
    }
  }
  void read(std::uint32_t number, std::vector<std::uint32_t>& cells) const {
    write(~number, cells);
  }
};

}  // namespace tilecount
