#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "arith/integers.hpp"

namespace tilecount {

using Word = std::uint64_t;

constexpr std::size_t words_for(std::size_t bits) { return bits == 0 ? 1 : (bits + 63) / 64; }

inline bool test_bit(const Word* words, std::size_t bit) {
  return (words[bit / 64] >> bit % 64 & 1) != 0;
}
inline void set_bit(Word* words, std::size_t bit) { words[bit / 64] |= Word{1} << bit % 64; }

/// Operations on bit strings of `Fixed` words or, if that is 0, of a length given at run time.
template <std::size_t Fixed>
struct Words {
  std::size_t length = Fixed;

  [[nodiscard]] constexpr std::size_t size() const { return Fixed != 0 ? Fixed : length; }

  void copy(const Word* from, Word* to) const {
    for (std::size_t i = 0; i < size(); ++i) to[i] = from[i];
  }
  void clear(Word* words) const {
    for (std::size_t i = 0; i < size(); ++i) words[i] = 0;
  }
  void unite(const Word* a, const Word* b, Word* to) const {
    for (std::size_t i = 0; i < size(); ++i) to[i] = a[i] | b[i];
  }
  void intersect(const Word* a, const Word* b, Word* to) const {
    for (std::size_t i = 0; i < size(); ++i) to[i] = a[i] & b[i];
  }
  [[nodiscard]] bool is_zero(const Word* words) const { return !meet(words, words); }
  [[nodiscard]] bool meet(const Word* a, const Word* b) const {
    Word common = 0;
    for (std::size_t i = 0; i < size(); ++i) common |= a[i] & b[i];
    return common != 0;
  }
  [[nodiscard]] bool equal(const Word* a, const Word* b) const {
    Word different = 0;
    for (std::size_t i = 0; i < size(); ++i) different |= a[i] ^ b[i];
    return different == 0;
  }
  [[nodiscard]] bool contains(const Word* whole, const Word* part) const {
    Word missing = 0;
    for (std::size_t i = 0; i < size(); ++i) missing |= part[i] & ~whole[i];
    return missing == 0;
  }
  [[nodiscard]] int count(const Word* words) const {
    int bits = 0;
    for (std::size_t i = 0; i < size(); ++i) bits += std::popcount(words[i]);
    return bits;
  }
  /// Of the bits under `mask`. The high bits are the best mixed.
  [[nodiscard]] Word hash(const Word* words, const Word* mask) const {
    Word mixed = 0;
    for (std::size_t i = 0; i < size(); ++i) {
      mixed = (mixed ^ (words[i] & mask[i])) * 0x9E3779B97F4A7C15;
      mixed ^= mixed >> 29;
    }
    return mixed * 0xD6E8FEB86659FD93;
  }
};

}  // namespace tilecount
