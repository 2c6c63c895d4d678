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
HWY_INLINE Entry* at(Entry* scratch, std::size_t words) {
  return scratch + words * (8 / sizeof(Entry));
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
HWY_NOINLINE void store(const Program::Store& store, const Strip<Entry>& strip, Entry* target) {
  constexpr std::size_t lanes = in_a_vector<Entry>;
  constexpr std::size_t parts = in_a_line<Entry> / lanes;
  const Tag<Entry> tag;
  for (std::size_t first = 0; first < in_a_line<Entry>; first += lanes) {
    std::array<std::array<hn::Vec<Tag<Entry>>, lanes>, parts> squares;
#pragma GCC unroll 4
    for (std::size_t part = 0; part < parts; ++part) {
#pragma GCC unroll 16
      for (std::size_t i = 0; i < lanes; ++i)
        squares[part][i] =
            hn::Load(tag, at(strip.scratch, store.sources[part * lanes + i]) + first);
      transpose(squares[part]);
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < in_a_line<Entry>; ++i, target += lanes) {
      const auto vector = squares[i % parts][i / parts];
      strip.bypasses_cache ? hn::Stream(vector, tag, target) : hn::Store(vector, tag, target);
    }
  }
}

template <class Entry, class Change>
HWY_INLINE void fill_line(Entry* line, const Change& vector_at) {
  // All loads go first, as the processor cannot tell that a store is to another place.
  std::array<hn::Vec<Tag<Entry>>, in_a_line<Entry> / in_a_vector<Entry>> vectors;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < vectors.size(); ++i) vectors[i] = vector_at(i * in_a_vector<Entry>);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < vectors.size(); ++i)
    hn::Store(vectors[i], Tag<Entry>(), line + i * in_a_vector<Entry>);
}

constexpr std::size_t sums_for_a_fetch = 4;

// These loops are kept apart from each other, so that each has all the registers.

template <class Entry, class Lanes>
HWY_NOINLINE void add(std::span<const Program::Operation> operations, Entry* scratch,
                      const Entry* numbers, std::span<const Entry* const> wanted_next) {
  const Tag<Entry> tag;
  const Lanes plain(numbers, numbers + in_a_vector<Entry>);
  const auto make = [&](const Program::Operation& operation) {
    const Entry* first = at(scratch, operation.first);
    const Entry* second = at(scratch, operation.second);
    fill_line(at(scratch, operation.target), [&](std::size_t i) {
      return plain.sum(hn::Load(tag, first + i), hn::Load(tag, second + i));
    });
  };
  const Program::Operation* next = operations.data();
  for (const Entry* line : wanted_next) {
    prefetch_line(line);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < sums_for_a_fetch; ++i) make(*next++);
  }
  const Program::Operation* const end = operations.data() + operations.size();
#pragma GCC unroll 4
  for (; next < end; ++next) make(*next);
}

template <class Entry, class Lanes>
HWY_NOINLINE void multiply(std::span<const Program::Operation> operations, Entry* scratch,
                           const Entry* numbers) {
  for (const auto& [target, first, weight] : operations) {
    const Entry* source = at(scratch, first);
    const Lanes lanes(numbers, numbers + (2 * weight + 1) * in_a_vector<Entry>);
    fill_line(at(scratch, target),
              [&](std::size_t i) { return lanes.product(hn::Load(Tag<Entry>(), source + i)); });
  }
}

template <class Entry, class Lanes>
void run(const Program& program, const Strip<Entry>& given) {
  const Strip<Entry> strip = given;  // a copy, which no store can change
  const auto line_of = [&](std::size_t page, std::size_t line) {
    return strip.memory + (page * in_a_line<Entry> + line) * in_a_line<Entry>;
  };
  const auto row_of = [&](std::size_t row) {
    return line_of(strip.sources[row / in_a_line<Entry>], row % in_a_line<Entry>);
  };
  const auto copy_line = [&](const Entry* source, std::size_t target) {
    fill_line(at(strip.scratch, target),
              [&](std::size_t i) { return hn::Load(Tag<Entry>(), source + i); });
  };
  std::span<const Program::Copy> loads = program.loads;
  std::span<const Program::Copy> copies = program.copies;
  std::size_t stores = 0;
  // The rows that the next group will need are fetched while this one adds.
  constexpr std::size_t most_ahead = 256;
  std::array<const Entry*, most_ahead> wanted;
  const Program::Copy* asked = loads.data();
  for (const auto [kind, count, first, frame] : program.runs) {
    switch (kind) {
      case Program::Kind::load:
        for (const Program::Copy& load : loads.first(count))
          copy_line(row_of(load.source), load.target);
        loads = loads.subspan(count);
        break;
      case Program::Kind::copy:
        for (const Program::Copy& copy : copies.first(count))
          copy_line(at(strip.scratch, copy.source), copy.target);
        copies = copies.subspan(count);
        break;
      case Program::Kind::add: {
        std::size_t lines = 0;
        asked = std::max(asked, loads.data());
        for (; lines < count / sums_for_a_fetch &&
               asked < loads.data() + std::min(most_ahead, loads.size());
             ++asked)
          wanted[lines++] = row_of(asked->source);
        add<Entry, Lanes>({&program.operations[first], count}, at(strip.scratch, frame),
                          strip.numbers, {wanted.data(), lines});
        break;
      }
      case Program::Kind::multiply:
        multiply<Entry, Lanes>({&program.operations[first], count}, at(strip.scratch, frame),
                               strip.numbers);
        break;
      case Program::Kind::store:
        for (const std::size_t end = stores + count; stores < end; ++stores)
          store(program.stores[stores], strip, line_of(strip.targets[stores], 0));
        break;
    }
  }
  if (strip.bypasses_cache) hwy::FlushStream();
}

template <class Entry>
Kernel<Entry> kernel(bool is_scored) {
  if constexpr (std::is_same_v<Entry, std::uint64_t>) {
    if (is_scored) return {in_a_vector<Entry>, &run<Entry, ScoredLanes<>>};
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
