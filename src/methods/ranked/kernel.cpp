// Runs a program on a line of columns at once. Highway compiles this file once for each instruction
// set.

#include "methods/ranked/kernel.hpp"

#include "runtime/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/ranked/kernel.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "methods/dense/lanes.hpp"
#include "runtime/simd_dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilecount::ranked::HWY_NAMESPACE {

using namespace dense::HWY_NAMESPACE;

template <class Entry>
constexpr std::size_t in_a_line = line_bytes / sizeof(Entry);
template <class Entry>
constexpr std::size_t in_a_vector = hn::MaxLanes(Tag<Entry>());

template <class Entry>
HWY_INLINE Entry* at(Entry* base, std::size_t bytes) {
  using Byte = std::conditional_t<std::is_const_v<Entry>, const char, char>;
  return reinterpret_cast<Entry*>(reinterpret_cast<Byte*>(base) + bytes);
}

// Each round moves one bit of the lane's number into that of the vector.
template <class Vector, std::size_t Count>
HWY_INLINE void transpose([[maybe_unused]] std::array<Vector, Count>& vectors) {
#if HWY_TARGET != HWY_SCALAR
  const hn::DFromV<Vector> tag;
#pragma GCC unroll 4
  for (std::size_t round = 1; round < Count; round *= 2) {
    const std::array<Vector, Count> old = vectors;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Count / 2; ++i) {
      vectors[i] = hn::ConcatEven(tag, old[2 * i + 1], old[2 * i]);
      vectors[i + Count / 2] = hn::ConcatOdd(tag, old[2 * i + 1], old[2 * i]);
    }
  }
#endif
}

template <class Entry>
HWY_INLINE void store(const Program::Store& store, const Strip<Entry>& strip) {
  constexpr std::size_t lanes = in_a_vector<Entry>;
  constexpr std::size_t parts = in_a_line<Entry> / lanes;
  const Tag<Entry> tag;
  Entry* target = strip.next_table + store.line * in_a_line<Entry>;
  for (std::size_t first = 0; first < strip.columns; first += lanes) {
    std::array<std::array<hn::Vec<Tag<Entry>>, lanes>, parts> squares;
#pragma GCC unroll 16
    for (std::size_t part = 0; part < parts; ++part) {
#pragma GCC unroll 16
      for (std::size_t i = 0; i < lanes; ++i)
        squares[part][i] =
            hn::Load(tag, at(strip.scratch, store.sources[part * lanes + i]) + first);
      transpose(squares[part]);
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < lanes; ++i) {
      if (first + i == strip.columns) break;
      for (std::size_t part = 0; part < parts; ++part, target += lanes) {
        strip.bypasses_cache ? hn::Stream(squares[part][i], tag, target)
                             : hn::Store(squares[part][i], tag, target);
      }
    }
  }
}

template <class Entry, class Change>
HWY_INLINE void fill_line(Entry* line, const Change& vector_at) {
#pragma GCC unroll 16
  for (std::size_t lane = 0; lane < in_a_line<Entry>; lane += in_a_vector<Entry>)
    hn::Store(vector_at(lane), Tag<Entry>(), line + lane);
}

template <class Entry, class Lanes>
void run(const Program& program, const Strip<Entry>& given) {
  const Strip<Entry> strip = given;  // a copy, which no store can change
  const Tag<Entry> tag;
  const auto weighing = [&](std::size_t weight) {
    return Lanes(strip.numbers, strip.numbers + (2 * weight + 1) * in_a_vector<Entry>);
  };
  const Lanes plain = weighing(0);
  const Program::Load* load = program.loads.data();
  const Program::Operation* operation = program.operations.data();
  const Program::Store* next_store = program.stores.data();
  for (const auto [kind, count] : program.runs) {
    switch (kind) {
      case Program::Kind::load:
        for (const auto* const end = load + count; load < end; ++load) {
          __builtin_prefetch(at(strip.rows, load[Program::lookahead].row));
          const Entry* row = at(strip.rows, load->row);
          fill_line(at(strip.scratch, load->target),
                    [&](std::size_t i) { return hn::Load(tag, row + i); });
        }
        break;
      case Program::Kind::add:
        for (const auto* const end = operation + count; operation < end; ++operation) {
          const Entry* first = at(strip.scratch, operation->first);
          const Entry* second = at(strip.scratch, operation->second);
          fill_line(at(strip.scratch, operation->target), [&](std::size_t i) {
            return plain.sum(hn::Load(tag, first + i), hn::Load(tag, second + i));
          });
        }
        break;
      case Program::Kind::multiply:
        for (const auto* const end = operation + count; operation < end; ++operation) {
          const Entry* first = at(strip.scratch, operation->first);
          const Lanes weight = weighing(operation->second);
          fill_line(at(strip.scratch, operation->target),
                    [&](std::size_t i) { return weight.product(hn::Load(tag, first + i)); });
        }
        break;
      case Program::Kind::store:
        for (const auto* const end = next_store + count; next_store < end; ++next_store)
          store(*next_store, strip);
        break;
    }
  }
  if (strip.bypasses_cache) hwy::FlushStream();
}

template <class Entry>
Kernel<Entry> kernel(bool is_scored) {
  if constexpr (std::is_same_v<Entry, std::uint64_t>) {
    if (is_scored) return {in_a_vector<Entry>, &run<Entry, ScoredLanes>};
  }
  return {in_a_vector<Entry>, &run<Entry, ResidueLanes<Entry>>};
}

}  // namespace tilecount::ranked::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecount::ranked {

template <class Entry>
Kernel<Entry> kernel_for(Simd simd, bool is_scored) {
  return TILECOUNT_FOR_TARGET(simd, kernel<Entry>)(is_scored);
}

template Kernel<std::uint32_t> kernel_for(Simd, bool);
template Kernel<std::uint64_t> kernel_for(Simd, bool);

}  // namespace tilecount::ranked
#endif
