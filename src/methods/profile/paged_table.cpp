// A pass's blocks never meet, so any set of them can be read, run and written back by itself. A
// window holds the index bits that a block touches, and as many low bits as fit, for long runs.

#include "methods/profile/paged_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "arith/bits.hpp"
#include "checkpoint/checkpoint.hpp"

namespace tilecount::profile {
namespace {

// These are in every block, and take in the lanes of any vector.
constexpr unsigned common_bits = 7;

template <class Entry>
unsigned window_width_for(const Context& context, unsigned width, unsigned workers) {
  if (context.checkpoint() == nullptr) return width;
  const auto room = static_cast<double>(context.unreserved());
  const unsigned least = geometry_for<Entry>(context.simd()).large_block_bits() + 1;
  while (width > least && Table<Entry>::bytes(width, workers) > room) --width;
  return width;
}

Subcube gathered(const Subcube& subcube, std::uint64_t bits) {
  return {gather_bits(subcube.live, bits), gather_bits(subcube.pins, bits)};
}

}  // namespace

template <class Entry>
PagedTable<Entry>::PagedTable(Context& context, unsigned width, unsigned workers)
    : width_(width),
      window_width_(window_width_for<Entry>(context, width, workers)),
      window_(context, window_width_, workers) {
  if (window_width_ == width) return;
  file_.emplace(File::scratch_in(context.checkpoint()->folder())).resize(sizeof(Entry) << width);
}

template <class Entry>
void PagedTable<Entry>::read(std::uint64_t index, std::span<Entry> entries) const {
  if (file_) file_->read_at(index * sizeof(Entry), std::as_writable_bytes(entries));
}

template <class Entry>
void PagedTable<Entry>::write(std::uint64_t index, std::span<Entry> entries) const {
  if (file_) file_->write_at(index * sizeof(Entry), std::as_bytes(entries));
}

template <class Entry>
void PagedTable<Entry>::start(std::span<const std::uint64_t> moduli, const Arithmetic& arithmetic) {
  window_.start(moduli, arithmetic);
  if (file_) write(0, {window_.data(), std::size_t{1} << common_bits});
}

template <class Entry>
const Entry* PagedTable<Entry>::run_at(std::uint64_t index, std::size_t count,
                                       std::vector<Entry>& copy) const {
  if (!file_) return window_.data() + index;
  copy.resize(count);
  read(index, copy);
  return copy.data();
}

// Gives each run's index in the table, and its place in a window that has these index bits.
template <class Entry>
void PagedTable<Entry>::for_each_run(const Subcube& subcube, unsigned run_bits,
                                     std::uint64_t window_bits, const OnRun& on_run) {
  const std::uint64_t high = ~low_bits(run_bits);
  std::uint64_t subset = 0;
  do {
    const std::uint64_t index = (subcube.pins & high) | subset;
    on_run(index, {window_.data() + gather_bits(index, window_bits), std::size_t{1} << run_bits});
    subset = next_subset(subset, subcube.live & high);
  } while (subset != 0);
}

template <class Entry>
void PagedTable<Entry>::run_by_windows(const Pass& pass, double share) {
  const Subcube touched = pass.load.table | pass.store.table;
  std::uint64_t bits = touched.live | touched.pins | low_bits(common_bits);
  while (static_cast<unsigned>(std::popcount(bits)) < window_width_) bits |= bits + 1;
  Pass inner = pass;
  for (Subcube* subcube : {&inner.blocks, &inner.load.table, &inner.store.table}) {
    *subcube = gathered(*subcube, bits);
  }
  const auto run_bits = static_cast<unsigned>(std::countr_one(bits));
  const std::uint64_t outer = pass.blocks.live & ~bits;
  std::uint64_t subset = 0;
  do {
    const Subcube blocks{pass.blocks.live & bits, pass.blocks.pins | subset};
    for_each_run(blocks | pass.load.table, run_bits, bits,
                 [&](std::uint64_t index, std::span<Entry> run) { read(index, run); });
    window_.run(inner, std::ldexp(share, -std::popcount(outer)));
    for_each_run(blocks | pass.store.table, run_bits, bits,
                 [&](std::uint64_t index, std::span<Entry> run) { write(index, run); });
    subset = next_subset(subset, outer);
  } while (subset != 0);
}

template <class Entry>
void PagedTable<Entry>::run(const Schedule& schedule, std::size_t index, double share) {
  if (schedule.passes.empty()) return window_.run(schedule, share);
  const Pass& pass = schedule.passes[index];
  share *= pass.cost() / schedule.cost;
  file_ ? run_by_windows(pass, share) : window_.run(pass, share);
}

template <class Entry>
void PagedTable<Entry>::save(Subcube subcube, PartWriter& part) {
  subcube.live |= low_bits(std::min(common_bits, width_));
  subcube.pins &= ~subcube.live;
  part.write_packet({{subcube.live, subcube.pins}});
  const auto run_bits =
      std::min(static_cast<unsigned>(std::countr_one(subcube.live)), window_width_);
  for_each_run(subcube, run_bits, low_bits(window_width_),
               [&](std::uint64_t index, std::span<Entry> run) {
                 read(index, run);
                 part.write(run);
               });
}

template <class Entry>
void PagedTable<Entry>::load(PartReader& part) {
  const Packet saved = part.read_packet();
  const Subcube subcube{saved.words.at(0) & low_bits(width_), saved.words.at(1) & low_bits(width_)};
  const auto run_bits =
      std::min(static_cast<unsigned>(std::countr_one(subcube.live)), window_width_);
  for_each_run(subcube, run_bits, low_bits(window_width_),
               [&](std::uint64_t index, std::span<Entry> run) {
                 part.read(run);
                 write(index, run);
               });
}

template class PagedTable<std::uint32_t>;
template class PagedTable<std::uint64_t>;

}  // namespace tilecount::profile
