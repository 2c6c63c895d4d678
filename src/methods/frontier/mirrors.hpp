#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "methods/frontier/stage.hpp"

namespace tilecount::frontier {

/// Replaces a key of one word by the least of its mirror images, which all have the same future.
class Mirrors {
 public:
  explicit Mirrors(const Stage& stage) {
    for (const Permutation& bits : stage.mirrors) {
      bytes_ = (bits.size() + 7) / 8;
      for (std::size_t first = 0; first < bits.size(); first += 8) {
        std::array<Word, 256>& table = tables_.emplace_back();
        for (unsigned byte = 1; byte < table.size(); ++byte) {
          const std::size_t bit = first + static_cast<std::size_t>(std::countr_zero(byte));
          table[byte] = table[byte & (byte - 1)] | (bit < bits.size() ? Word{1} << bits[bit] : 0);
        }
      }
    }
  }

  [[nodiscard]] bool empty() const { return tables_.empty(); }

  [[nodiscard]] Word least_image(Word key) const {
    Word least = key;
    for (std::size_t first = 0; first < tables_.size(); first += bytes_) {
      Word image = 0;
      for (std::size_t i = 0; i < bytes_; ++i) image |= tables_[first + i][key >> 8 * i & 255];
      least = std::min(least, image);
    }
    return least;
  }

 private:
  std::size_t bytes_ = 0;
  std::vector<std::array<Word, 256>> tables_;  // for each mirror, one for each byte of the key
};

}  // namespace tilecount::frontier
