// The loops of a search that keeps its live placements in an array. One packs those that still fit,
// eight to a vector. Another counts the placements of 64 items at once, with a byte for each item
// and a placement as the mask of an addition.

#include "methods/backtracking/row_kernel.hpp"

#include <algorithm>
#include <bit>

#include "runtime/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/backtracking/row_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/simd_dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilecount::backtracking::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<Word, Rows::padding>;
using Vector = hn::Vec<Tag>;
using ByteTag = hn::CappedTag<std::uint8_t, 64>;
using Bytes = hn::Vec<ByteTag>;

// Highway's own Compress copies a table on each call, which is ten times slower here.
HWY_INLINE void pack(Vector words, hn::Mask<Tag> kept, Word* to) {
#if HWY_TARGET == HWY_AVX3
  _mm512_storeu_si512(to, _mm512_maskz_compress_epi64(kept.raw, words.raw));
#else
  HWY_ALIGN Word lanes[Rows::padding];
  hn::Store(words, Tag(), lanes);
  std::uint8_t bits[8];
  hn::StoreMaskBits(Tag(), kept, bits);
  for (std::size_t lane = 0; lane < hn::Lanes(Tag()); to += bits[0] >> lane++ & 1)
    *to = lanes[lane];
#endif
}

HWY_INLINE Word union_of(Vector words) {
  HWY_ALIGN Word lanes[Rows::padding];
  hn::Store(words, Tag(), lanes);
  Word all = 0;
  for (std::size_t lane = 0; lane < hn::Lanes(Tag()); ++lane) all |= lanes[lane];
  return all;
}

HWY_INLINE Vector load(const Rows& rows, std::size_t word, std::size_t row) {
  return hn::LoadU(Tag(), rows.bits + word * rows.stride + row);
}

HWY_INLINE hn::Mask<Tag> fitting(const Rows& rows, std::size_t row, std::size_t words,
                                 const Word* taken) {
  const Tag tag;
  Vector clash = hn::Zero(tag);
  for (std::size_t word = 0; word < words; ++word)
    clash = hn::OrAnd(clash, load(rows, word, row), hn::Set(tag, taken[word]));
  return hn::Eq(clash, hn::Zero(tag));
}

// Most nodes are dead ends, and finding that out is quicker than packing their rows.
template <std::size_t Words>
HWY_INLINE bool would_cover(const Rows& rows, const Word* taken, const Word* due) {
  Vector covered[Words];
  std::fill_n(covered, Words, hn::Zero(Tag()));
  for (std::size_t row = 0; row < rows.count; row += hn::Lanes(Tag())) {
    const auto fits = fitting(rows, row, Words, taken);
    for (std::size_t word = 0; word < Words; ++word) {
      covered[word] =
          hn::IfThenElse(fits, hn::Or(covered[word], load(rows, word, row)), covered[word]);
    }
  }
  Word bare = 0;
  for (std::size_t word = 0; word < Words; ++word) bare |= due[word] & ~union_of(covered[word]);
  return bare == 0;
}

template <std::size_t Fixed>
HWY_INLINE void keep(const Rows& from, std::size_t words, const Word* HWY_RESTRICT taken,
                     Rows& to) {
  const Tag tag;
  const Rows out = to;
  std::size_t kept = 0;
  for (std::size_t row = 0; row < from.count; row += hn::Lanes(tag)) {
    const auto fits = fitting(from, row, words, taken);
    for (std::size_t word = 0; word < words; ++word)
      pack(load(from, word, row), fits, out.bits + word * out.stride + kept);
    kept += hn::CountTrue(tag, fits);
  }
  to.count = kept;
  for (std::size_t word = 0; word < words; ++word) {
    for (std::size_t row = 0; row < Rows::padding; row += hn::Lanes(tag))
      hn::StoreU(hn::Set(tag, ~Word{0}), tag, out.bits + word * out.stride + kept + row);
  }
}

// For the items from bit `shift` on. The counts stop a little below 255.
HWY_INLINE Bytes count_rows(const Word* column, std::size_t rows, std::size_t shift) {
  const ByteTag tag;
  const auto* masks = reinterpret_cast<const std::uint8_t*>(column) + shift / 8;
  const Bytes one = hn::Set(tag, 1);
  Bytes sums[4] = {hn::Zero(tag), hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
  for (std::size_t row = 0; row < rows; row += 4) {
    for (std::size_t i = 0; i < 4; ++i) {
      const auto has = hn::LoadMaskBits(tag, masks + sizeof(Word) * (row + i));
      sums[i] = hn::IfThenElse(has, hn::SaturatedAdd(sums[i], one), sums[i]);
    }
  }
  const Bytes all =
      hn::SaturatedAdd(hn::SaturatedAdd(sums[0], sums[1]), hn::SaturatedAdd(sums[2], sums[3]));
  return hn::Sub(all, hn::Set(tag, static_cast<std::uint8_t>(-rows % 4)));  // the padding's
}

HWY_INLINE std::size_t scarcest_item(const Rows& rows, std::size_t words, const Word* due) {
  const ByteTag tag;
  const std::size_t lanes = hn::Lanes(tag);
  unsigned fewest = 256;
  std::size_t item = 0;
  for (std::size_t first = 0; first < 64 * words && fewest > 1; first += lanes) {
    const Word wanted = due[first / 64] >> first % 64 & ~Word{0} >> (64 - lanes);
    if (wanted == 0) continue;
    const Bytes counts = count_rows(rows.bits + first / 64 * rows.stride, rows.count, first % 64);
    for (unsigned most = 0; most < fewest; ++most) {
      const Bytes excess = hn::SaturatedSub(counts, hn::Set(tag, static_cast<std::uint8_t>(most)));
      Word found = 0;
      hn::StoreMaskBits(tag, hn::Eq(excess, hn::Zero(tag)),
                        reinterpret_cast<std::uint8_t*>(&found));
      if ((found & wanted) == 0) continue;
      fewest = most;
      item = first + static_cast<std::size_t>(std::countr_zero(found & wanted));
    }
  }
  return item;
}

HWY_INLINE std::size_t list_rows(const Rows& rows, std::size_t item, Word* list) {
  const Tag tag;
  const Vector bit = hn::Set(tag, Word{1} << item % 64);
  Vector numbers = hn::Iota(tag, 0);
  std::size_t listed = 0;
  for (std::size_t row = 0; row < rows.count; row += hn::Lanes(tag)) {
    const auto has = hn::TestBit(load(rows, item / 64, row), bit);
    pack(numbers, has, list + listed);
    listed += hn::CountTrue(tag, has);
    numbers = hn::Add(numbers, hn::Set(tag, hn::Lanes(tag)));
  }
  return listed - -rows.count % hn::Lanes(tag);  // the padding has every item
}

template <std::size_t Fixed>
std::size_t branch(const Rows& source, std::size_t length, const Word* taken, const Word* due,
                   Rows& to, Word* list) {
  const std::size_t words = Fixed != 0 ? Fixed : length;
  const Rows from = source;
  if constexpr (Fixed != 0) {
    constexpr std::size_t few_rows = 32;
    if (from.count > few_rows && !would_cover<Fixed>(from, taken, due)) return 0;
  }
  keep<Fixed>(from, words, taken, to);
  const Rows kept = to;
  return list_rows(kept, scarcest_item(kept, words, due), list);
}

RowKernel kernel(std::size_t words) {
  return words == 1 ? branch<1> : words == 2 ? branch<2> : words == 3 ? branch<3> : branch<0>;
}

}  // namespace tilecount::backtracking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecount::backtracking {

RowKernel row_kernel(Simd simd, std::size_t words) {
  return TILECOUNT_FOR_TARGET(simd, kernel)(words);
}

}  // namespace tilecount::backtracking
#endif
