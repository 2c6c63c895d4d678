// An entry holds a residue for each of several primes, and so is one vector. Highway compiles this
// file once for each instruction set.

#include "methods/motzkin/kernel.hpp"

#include "runtime/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/motzkin/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "methods/dense/lanes.hpp"
#include "runtime/simd_dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilecount::motzkin::HWY_NAMESPACE {

using namespace dense::HWY_NAMESPACE;

template <class Entry, std::size_t Moduli, template <class, class> class Lanes>
struct Loops {
  using Narrow = hn::CappedTag<Entry, Moduli>;
  using Wide = Tag<Entry>;

  /// One weight, in the lanes from `first` on.
  template <class D>
  struct Factor : Lanes<Entry, D> {
    Factor(const Entry* numbers, std::size_t first, std::uint32_t index)
        : Lanes<Entry, D>(
              numbers + first,
              numbers + first + (index == barred ? 1 : 2 * index + 1) * lanes_of_numbers,
              lanes_of_numbers),
          weight(index) {}

    [[nodiscard]] HWY_INLINE hn::Vec<D> times(hn::Vec<D> a) const {
      if (HWY_LIKELY(weight == 0)) return a;
      return weight == barred ? hn::Zero(D()) : this->product(a);
    }

    std::uint32_t weight;
  };

  // Calls `loop(tag, first, end, step)`. A vector may hold several entries, or a part of one.
  template <class Loop>
  static HWY_INLINE void over(std::size_t size, const Loop& loop) {
    constexpr std::size_t lanes = hn::MaxLanes(Wide());
    std::size_t done = 0;
    if constexpr (lanes > Moduli) {
      done = size / lanes * lanes;
      if (done > 0) loop(Wide(), 0, done, lanes);
    }
    for (std::size_t lane = 0; lane < Moduli && done < size; lane += hn::MaxLanes(Narrow()))
      loop(Narrow(), done + lane, size, Moduli);
  }

  static void cross(const typename Kernel<Entry>::Crossing& given, const Entry* numbers) {
    over(given.size, [&]<class D>(D tag, std::size_t first, std::size_t end, std::size_t step) {
      const auto runs = given;  // a copy, which no store can change
      const Factor<D> skipping(numbers, first % Moduli, runs.skipping);
      const Factor<D> right(numbers, first % Moduli, runs.right);
      const Factor<D> both(numbers, first % Moduli, runs.both);
      for (std::size_t i = first; i < end; i += step) {
        const auto old = hn::LoadU(tag, runs.stays + i);
        auto sum = both.sum(skipping.times(old), hn::LoadU(tag, runs.arrives + i));
        if (runs.right != barred) sum = both.sum(sum, right.times(hn::LoadU(tag, runs.turns + i)));
        hn::StoreU(sum, tag, runs.stays + i);
        hn::StoreU(hn::Zero(tag), tag, runs.arrives + i);
        hn::StoreU(both.times(old), tag, runs.leaves + i);
      }
    });
  }

  static void scale(Entry* run, std::size_t size, std::uint32_t weight, const Entry* numbers) {
    over(size, [&]<class D>(D tag, std::size_t first, std::size_t end, std::size_t step) {
      const Factor<D> factor(numbers, first % Moduli, weight);
      for (std::size_t i = first; i < end; i += step)
        hn::StoreU(factor.times(hn::LoadU(tag, run + i)), tag, run + i);
    });
  }

  static void scatter(std::span<const Move> moves, const Entry* sources, Entry* targets,
                      std::uint32_t weight, const Entry* numbers) {
    const Narrow tag;
    for (std::size_t lane = 0; lane < Moduli; lane += hn::MaxLanes(tag)) {
      const Factor<Narrow> factor(numbers, lane, weight);
      for (const auto [source, target] : moves) {
        Entry* sum = targets + target * Moduli + lane;
        const auto term = factor.times(hn::LoadU(tag, sources + source * Moduli + lane));
        hn::StoreU(factor.sum(hn::LoadU(tag, sum), term), tag, sum);
      }
    }
  }

  static constexpr Kernel<Entry> kernel{&cross, &scale, &scatter};
};

template <class Entry>
Kernel<Entry> kernel(std::size_t moduli, bool is_scored) {
  if constexpr (sizeof(Entry) == 8) {
    if (is_scored) return Loops<Entry, 1, ScoredLanes>::kernel;
  } else if (moduli > 1) {
    return moduli == 4 ? Loops<Entry, 4, ResidueLanes>::kernel
                       : Loops<Entry, 8, ResidueLanes>::kernel;
  }
  return Loops<Entry, 1, ResidueLanes>::kernel;
}

}  // namespace tilecount::motzkin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecount::motzkin {

template <class Entry>
Kernel<Entry> kernel_for(Simd simd, std::size_t moduli, bool is_scored) {
  return TILECOUNT_FOR_TARGET(simd, kernel<Entry>)(moduli, is_scored);
}

template Kernel<std::uint32_t> kernel_for(Simd, std::size_t, bool);
template Kernel<std::uint64_t> kernel_for(Simd, std::size_t, bool);

}  // namespace tilecount::motzkin
#endif
