// The dense table is far larger than the caches, so a pass copies a block of it out, does many
// operations there, and copies it back. Blocks are independent, and are shared among the threads.

#include "methods/profile/table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "arith/bits.hpp"

namespace tilecount::profile {
namespace {

Geometry block_sizes(unsigned entry_bytes) {
  return {0, static_cast<unsigned>(std::countr_zero(entry_bytes))};
}

// A small block, then a large one if the table needs it.
std::size_t scratch_entries(unsigned width, unsigned entry_bytes) {
  const unsigned small = block_sizes(entry_bytes).small_block_bits();
  const unsigned large = block_sizes(entry_bytes).large_block_bits();
  return (width > small ? std::size_t{1} << small : 0) +
         (width > large ? std::size_t{1} << large : 0);
}

}  // namespace

double table_bytes(unsigned width, unsigned entry_bytes, unsigned workers) {
  return entry_bytes * (std::ldexp(1.0, static_cast<int>(std::clamp(width, 4U, 900U))) +
                        static_cast<double>(workers * scratch_entries(width, entry_bytes)));
}

template <class Entry>
Geometry geometry_for(Simd simd) {
  return {static_cast<unsigned>(std::countr_zero(kernel_for<Entry>(simd).lanes)),
          block_sizes(sizeof(Entry)).entry_bits};
}

template <class Entry>
Table<Entry>::Table(Resources& resources, unsigned width, unsigned workers)
    : resources_(resources),
      kernel_(kernel_for<Entry>(resources.simd())),
      geometry_(geometry_for<Entry>(resources.simd())),
      entries_(resources, std::max(std::size_t{1} << width, kernel_.lanes)) {
  for (unsigned worker = 0; worker < workers; ++worker) {
    scratch_.emplace_back(resources, scratch_entries(width, sizeof(Entry)));
  }
}

template <class Entry>
void Table<Entry>::start(std::span<const std::uint64_t> moduli, const Arithmetic& arithmetic) {
  const bool is_scored = arithmetic.kind == Arithmetic::Kind::scores;
  run_steps_ = is_scored ? kernel_.run_scored_steps : kernel_.run_steps;
  numbers_ = arithmetic.numbers<Entry>(moduli, kernel_.lanes);
  std::copy_n(&numbers_[kernel_.lanes], kernel_.lanes, entries_.data());
}

template <class Entry>
void Table<Entry>::run_block(Entry* table, const Pass& pass, Entry* scratch) const {
  const bool is_large = !pass.work.passes.empty();
  Entry* block = is_large ? scratch + (std::size_t{1} << geometry_.small_block_bits()) : scratch;
  // These copies are costly, yet prefetching, streaming stores and other blocks gain nothing.
  kernel_.copy(table, pass.load.table, block, pass.load.block);
  run_steps_(block, pass.work.steps, numbers_.data());
  for (const Pass& inner : pass.work.passes) {
    std::uint64_t start = 0;
    do {
      run_block(block + inner.blocks.pins + start, inner, scratch);
      start = next_subset(start, inner.blocks.live);
    } while (start != 0);
  }
  kernel_.copy(block, pass.store.block, table, pass.store.table);
}

template <class Entry>
void Table<Entry>::run(const Schedule& schedule, double share) {
  constexpr std::size_t steps_between_polls = 4096;
  for (std::span steps(schedule.steps); !steps.empty();) {
    const std::size_t count = std::min(steps.size(), steps_between_polls);
    run_steps_(entries_.data(), steps.first(count), numbers_.data());
    steps = steps.subspan(count);
    resources_.advance(share * static_cast<double>(count) /
                       static_cast<double>(schedule.steps.size()));
  }
  for (const Pass& pass : schedule.passes) run(pass, share * pass.cost() / schedule.cost);
}

template <class Entry>
void Table<Entry>::run(const Pass& pass, double share) {
  const std::size_t blocks = std::size_t{1} << std::popcount(pass.blocks.live);
  // Each share is worth some tens of microseconds, and neighbouring blocks stay with one thread.
  constexpr double least_cost = 50'000;
  const std::size_t batch =
      std::min(blocks, std::bit_ceil(static_cast<std::size_t>(least_cost / pass.work.cost)));
  const auto run_batch = [&](std::size_t index, unsigned worker) {
    for (std::size_t block = index * batch; block < (index + 1) * batch; ++block) {
      run_block(entries_.data() + pass.blocks.pins + scatter_bits(block, pass.blocks.live), pass,
                scratch_[worker].data());
    }
    resources_.advance(share * static_cast<double>(batch) / static_cast<double>(blocks));
  };
  resources_.parallel_for(blocks / batch, static_cast<unsigned>(scratch_.size()), run_batch);
}

template Geometry geometry_for<std::uint16_t>(Simd);
template Geometry geometry_for<std::uint32_t>(Simd);
template Geometry geometry_for<std::uint64_t>(Simd);
template Geometry geometry_for<double>(Simd);
template class Table<double>;
template class Table<std::uint16_t>;
template class Table<std::uint32_t>;
template class Table<std::uint64_t>;

}  // namespace tilecount::profile
