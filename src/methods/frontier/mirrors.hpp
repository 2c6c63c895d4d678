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
      fields_ = std::max<std::size_t>((bits.size() + field_bits - 1) / field_bits, 1);
      for (std::size_t first = 0; first < fields_ * field_bits; first += field_bits) {
        Table& table = tables_.emplace_back();
        for (unsigned field = 1; field < table.size(); ++field) {
          const std::size_t bit = first + static_cast<std::size_t>(std::countr_zero(field));
          table[field] =
              table[field & (field - 1)] | (bit < bits.size() ? Word{1} << bits[bit] : 0);
        }
      }
    }
  }

  [[nodiscard]] bool empty() const { return tables_.empty(); }

  /// The keys are every `stride`-th word.
  void to_least_images(std::span<Word> entries, std::size_t stride) const {
    if (tables_.size() == 4 && fields_ == 4) return map_all<4, 1>(entries, stride);
    if (tables_.size() == 5 && fields_ == 5) return map_all<5, 1>(entries, stride);
    map_all<0, 0>(entries, stride);
  }

  [[nodiscard]] Word least_image(Word key) const {
    map_all<0, 0>({&key, 1}, 1);
    return key;
  }

 private:
  static constexpr std::size_t field_bits = 8;
  using Table = std::array<Word, 1 << field_bits>;

  // With the usual sizes fixed, the loops unroll.
  template <std::size_t Fields, std::size_t Count>
  void map_all(std::span<Word> entries, std::size_t stride) const {
    const std::size_t fields = Fields != 0 ? Fields : fields_;
    const std::span tables(tables_.data(), Count != 0 ? Count * Fields : tables_.size());
    for (std::size_t at = 0; at < entries.size(); at += stride) {
      const Word key = entries[at];
      Word least = key;
      for (std::size_t first = 0; first < tables.size(); first += fields) {
        Word image = 0;
        for (std::size_t i = 0; i < fields; ++i)
          image |= tables[first + i][key >> field_bits * i & 255];
        least = std::min(least, image);
      }
      entries[at] = least;
    }
  }

  std::size_t fields_ = 0;
  std::vector<Table> tables_;  // for each mirror, one for each byte of the key
};

}  // namespace tilecount::frontier
