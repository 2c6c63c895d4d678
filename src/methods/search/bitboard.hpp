#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace tilecount::search {

using Word = std::uint64_t;

/// A set of up to 64 * Size cells.
template <std::size_t Size>
struct Bitboard {
  std::array<Word, Size> words{};

  void set(std::size_t cell) { words[cell / 64] |= Word{1} << cell % 64; }

  [[nodiscard]] bool any() const {
    Word all = 0;
    for (const Word word : words) all |= word;
    return all != 0;
  }
  /// The set must not be empty.
  [[nodiscard]] std::size_t first() const {
    std::size_t i = 0;
    while (i + 1 < Size && words[i] == 0) ++i;
    return 64 * i + static_cast<std::size_t>(__builtin_ctzll(words[i]));
  }
  [[nodiscard]] std::size_t byte(std::size_t index) const {
    return words[Size == 1 ? 0 : index / 8] >> 8 * (index % 8) & 255;
  }

  friend Bitboard operator&(Bitboard a, const Bitboard& b) {
    for (std::size_t i = 0; i < Size; ++i) a.words[i] &= b.words[i];
    return a;
  }
  friend Bitboard operator|(Bitboard a, const Bitboard& b) {
    for (std::size_t i = 0; i < Size; ++i) a.words[i] |= b.words[i];
    return a;
  }
  friend Bitboard operator-(Bitboard a, const Bitboard& b) {
    for (std::size_t i = 0; i < Size; ++i) a.words[i] &= ~b.words[i];
    return a;
  }
  /// Shifts are by less than the size.
  friend Bitboard operator>>(const Bitboard& a, std::size_t by) {
    Bitboard result;
    const std::size_t skip = Size == 1 ? 0 : by / 64;
    for (std::size_t i = 0; i + skip < Size; ++i) {
      result.words[i] = a.words[i + skip] >> by % 64;
      if (i + skip + 1 < Size) result.words[i] |= a.words[i + skip + 1] << 1 << (63 - by % 64);
    }
    return result;
  }
  friend Bitboard operator<<(const Bitboard& a, std::size_t by) {
    Bitboard result;
    const std::size_t skip = Size == 1 ? 0 : by / 64;
    for (std::size_t i = skip; i < Size; ++i) {
      result.words[i] = a.words[i - skip] << by % 64;
      if (i > skip) result.words[i] |= a.words[i - skip - 1] >> 1 >> (63 - by % 64);
    }
    return result;
  }
};

}  // namespace tilecount::search
