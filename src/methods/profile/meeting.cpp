// Slots that are each other's images are neighbours, so a run of entries meets just one other run,
// in an order that is the same for all. Each pair of runs is taken once, and counted twice.

#include "methods/profile/meeting.hpp"

#include <algorithm>
#include <bit>

#include "arith/bits.hpp"
#include "arith/modular.hpp"

namespace tilecount::profile {

struct Offsets {
  std::uint32_t own;
  std::uint32_t other;
};

namespace {

template <class Entry>
std::uint64_t product_of_runs(const Entry* own, const Entry* other,
                              const std::vector<Offsets>& offsets, std::uint64_t modulus) {
  // Products of words are below 2^126, and this multiple of the modulus is from 2^126 to 2^127.
  // Taking it off whenever the sum reaches 2^127 keeps the sum below that.
  const Uint128 multiple = Uint128{modulus} << (63 + std::countl_zero(modulus));
  Uint128 sum = 0;
  for (const Offsets& at : offsets) {
    if constexpr (sizeof(Entry) == 4) {
      sum += std::uint64_t{own[at.own]} * other[at.other];
    } else {
      sum += Uint128{own[at.own]} * other[at.other];
      sum -= sum >> 127 != 0 ? multiple : 0;
    }
  }
  return static_cast<std::uint64_t>(sum % modulus);
}

}  // namespace

Meeting::Meeting(std::span<const Operation> closings, std::uint64_t centre, std::uint64_t pins)
    : pins_(pins) {
  for (const Operation& closing : closings) {
    if ((centre >> slots_.size() & 1) != 0) centre_ |= closing.mask;
    slots_.push_back(closing.mask);
    live_ |= closing.mask;
    empty_ |= closing.mask ^ closing.from;
  }
}

std::uint64_t Meeting::image_of(std::uint64_t bits) const {
  std::uint64_t image = 0;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if ((bits & slots_[i]) != 0) image |= slots_[slots_.size() - 1 - i];
  }
  return image;
}

// The ways to cover every middle cell once, but for those in `left`, which neither half covers.
template <class Entry>
std::uint64_t Meeting::count_leaving(std::uint64_t left, const PagedTable<Entry>& table,
                                     std::uint64_t modulus, Context& context) const {
  const std::uint64_t live = live_ & ~left;
  const std::uint64_t pins = pins_ | (empty_ & left);
  const std::uint64_t flip = ~(empty_ ^ image_of(empty_)) & live;
  unsigned run_bits = std::min(table.width(), 11U);
  while (image_of(low_bits(run_bits)) >> run_bits != 0) ++run_bits;
  const std::uint64_t low = low_bits(run_bits);

  std::vector<Offsets> offsets;
  std::uint64_t subset = 0;
  do {
    offsets.push_back({static_cast<std::uint32_t>((pins | subset) & low),
                       static_cast<std::uint32_t>((pins | (image_of(subset) ^ flip)) & low)});
    subset = next_subset(subset, live & low);
  } while (subset != 0);

  const std::size_t runs = std::size_t{1} << std::popcount(live & ~low);
  const std::size_t batch = std::min<std::size_t>(runs, 64);
  std::vector<std::uint64_t> sums(context.threads());
  context.parallel_for(runs / batch, [&](std::size_t index, unsigned worker) {
    std::vector<Entry> own_copy;
    std::vector<Entry> other_copy;
    std::uint64_t sum = sums[worker];
    for (std::size_t run = index * batch; run < (index + 1) * batch; ++run) {
      const std::uint64_t own = scatter_bits(run, live & ~low);
      const std::uint64_t other = image_of(own) ^ (flip & ~low);
      if (other < own) continue;
      const std::uint64_t product = product_of_runs(
          table.run_at((pins & ~low) | own, low + 1, own_copy),
          table.run_at((pins & ~low) | other, low + 1, other_copy), offsets, modulus);
      sum = add_modulo(add_modulo(sum, product, modulus), other == own ? 0 : product, modulus);
    }
    sums[worker] = sum;
  });
  std::uint64_t total = 0;
  for (const std::uint64_t sum : sums) total = add_modulo(total, sum, modulus);
  return total;
}

template <class Entry>
std::uint64_t Meeting::count(const PagedTable<Entry>& table, std::uint64_t modulus,
                             Context& context) const {
  const std::uint64_t with_centre =
      centre_ == 0 ? 0 : count_leaving(centre_, table, modulus, context);
  return add_modulo(count_leaving(0, table, modulus, context), with_centre, modulus);
}

template std::uint64_t Meeting::count(const PagedTable<std::uint32_t>&, std::uint64_t,
                                      Context&) const;
template std::uint64_t Meeting::count(const PagedTable<std::uint64_t>&, std::uint64_t,
                                      Context&) const;

}  // namespace tilecount::profile
