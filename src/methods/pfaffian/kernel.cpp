// The inner loop of the elimination: in vectors where the modulus is narrow, else word by word.

#include "methods/pfaffian/kernel.hpp"

#include <numeric>

#include "arith/modular.hpp"
#include "runtime/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/pfaffian/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/simd_dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilecount::pfaffian::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// On a bipartite graph, about half of a row is one run of zeros.
std::pair<std::size_t, std::size_t> longest_zeros(const std::uint64_t* source, std::size_t length) {
  std::pair<std::size_t, std::size_t> longest{0, 0};
  for (std::size_t begin = 0, end = row_unit; end <= length; end += row_unit) {
    if (std::reduce(source + end - row_unit, source + end) != 0) begin = end;
    if (end - begin > longest.second - longest.first) longest = {begin, end};
  }
  return longest;
}

// A sum is below 2^33 times the modulus. If taking 2^32 times the modulus from it wraps, the high
// half comes out larger, and the low half is the same either way.
void update_in_vectors(std::uint64_t* entries, std::size_t first, std::size_t rows,
                       const std::uint64_t* p, const std::uint64_t* q, std::uint64_t modulus) {
  const hn::CappedTag<std::uint64_t, row_unit> words;
  const auto bound = hn::Set(words, modulus << 32);
  for (const auto& [factors, source] : {std::pair(p, q), std::pair(q, p)}) {
    const auto [zeros_begin, zeros_end] = longest_zeros(source, rows);
    for (std::size_t i = first; i < rows; ++i) {
      if (factors[i] == 0) continue;
      std::uint64_t* row = entries + start_of(i);
      const std::uint64_t factor = factors == p ? factors[i] : modulus - factors[i];
      for (const auto& [begin, end] :
           {std::pair(std::size_t{0}, std::min(i, zeros_begin)), std::pair(zeros_end, i)}) {
#if HWY_TARGET == HWY_SCALAR
        for (std::size_t j = begin; j < end; ++j)
          row[j] = add_modulo(row[j], source[j] * factor, hn::GetLane(bound));
#else
        const hn::Repartition<std::uint32_t, decltype(words)> halves;
        const auto times = hn::BitCast(halves, hn::Set(words, factor));
        for (std::size_t j = begin; j < end; j += hn::Lanes(words)) {
          const auto sum =
              hn::Add(hn::LoadU(words, row + j),
                      hn::MulEven(hn::BitCast(halves, hn::LoadU(words, source + j)), times));
          const auto less =
              hn::Min(hn::BitCast(halves, sum), hn::BitCast(halves, hn::Sub(sum, bound)));
          hn::StoreU(hn::BitCast(words, less), words, row + j);
        }
#endif
      }
    }
  }
}

}  // namespace tilecount::pfaffian::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecount::pfaffian {
namespace {

void update_in_words(std::uint64_t* entries, std::size_t first, std::size_t rows,
                     const std::uint64_t* p, const std::uint64_t* q, std::uint64_t modulus) {
  for (std::size_t i = first; i < rows; ++i) {
    const auto add_multiple = [&, row = entries + start_of(i)](const std::uint64_t* source,
                                                               std::uint64_t factor) {
      const FixedFactor multiple(factor, modulus);
      for (std::size_t j = 0; j < i; ++j)
        row[j] = add_modulo(row[j], multiple.times(source[j]), modulus);
    };
    if (p[i] != 0) add_multiple(q, p[i]);
    if (q[i] != 0) add_multiple(p, modulus - q[i]);
  }
}

}  // namespace

Update update_for(std::uint64_t modulus, Simd simd) {
  return is_narrow(modulus) ? TILECOUNT_FOR_TARGET(simd, update_in_vectors) : update_in_words;
}

}  // namespace tilecount::pfaffian
#endif
