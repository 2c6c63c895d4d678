#include "tiling/profile/lengths.hpp"

#include <algorithm>

#include "arith/remainders.hpp"
#include "tiling/method.hpp"
#include "tiling/profile/estimate.hpp"
#include "tiling/profile/table.hpp"

namespace tilecount::profile {

LengthSweep::LengthSweep(const Task& task, const Strip& strip, strip::Lengths lengths,
                         std::uint64_t terms)
    : modulus_(task.modulus), lengths_(lengths), terms_(terms), slices_(task, strip.axis(), 1) {}

std::optional<LengthSweep> LengthSweep::of(const Task& task, const Strip& strip,
                                           strip::Lengths lengths, std::uint64_t terms,
                                           const Context& context) {
  if (!profile_method.needs(task).empty() || task.up_to_symmetry || strip.has_joined_ends() ||
      strip.has_holes_at_far_end() || (strip.is_twisted() && strip.axis() == 0)) {
    return std::nullopt;
  }
  LengthSweep sweep(task, strip, lengths, terms);
  if (sweep.length_of(terms - 1) > strip.length() / 2) return std::nullopt;
  constexpr std::uint64_t sample_slices = 8;
  const Stretches::Stretch sample = Stretches(task, strip.axis(), sample_slices).widest();
  const SweepCost cost = measure_sweep(sample.cover, sample.order);
  if (cost.width > widest_table) return std::nullopt;
  const Stretches::Stretch slice = sweep.slices_.widest();
  sweep.bits_per_slice_ = slice_bits_bound(slice.cover, slice.order.ranks(), slice.own_cells);

  const double primes = task.modulus ? 1 : sweep.bits_of(terms - 1) / prime_bits + 1;
  sweep.plan_ = estimate(task, cost, 1, context);
  sweep.plan_.method = profile_method.name;
  sweep.plan_.why += ", read off after each slice";
  sweep.plan_.order = sample.order.name;
  const unsigned tables =
      task.modulus ? 1 : share_out(cost.width, context.threads(), context).tables;
  const double seconds_per_slice = primes / tables * sweep.plan_.seconds / sample_slices +
                                   1e-7 * static_cast<double>(slice.cover.covered.size());
  sweep.plan_.seconds = seconds_per_slice * static_cast<double>(sweep.length_of(terms - 1));
  sweep.plan_.bytes *= tables;
  if (!task.modulus) sweep.plan_.bytes += 8 * primes * static_cast<double>(terms);
  return sweep;
}

double LengthSweep::bits_of(std::uint64_t term) const {
  return bits_per_slice_ * static_cast<double>(length_of(term)) + 1;
}

template <class Entry>
void LengthSweep::run_modular(const std::function<void(const Integer&)>& on_count,
                              Context& context) const {
  const auto width = static_cast<unsigned>(plan_.width);
  Table<Entry> table(context, width, share_out(width, 1, context).workers);
  table.start({&*modulus_, 1});
  StretchScheduler scheduler(slices_, width, geometry_for<Entry>(context.simd()));
  for (std::uint64_t term = 0, length = 1; term < terms_; ++length) {
    const StretchScheduler::Work work = scheduler.next();
    table.run(*work.schedule, 0);
    if (length != length_of(term)) continue;
    on_count(to_integer(table[work.empty_frontier]));
    ++term;
  }
}

void LengthSweep::run_exact(const std::function<void(const Integer&)>& on_count,
                            Context& context) const {
  const auto width = static_cast<unsigned>(plan_.width);
  StretchScheduler scheduler(slices_, width, geometry_for<std::uint32_t>(context.simd()));
  std::vector<StretchScheduler::Work> works;
  for (; works.size() < length_of(terms_ - 1); context.poll()) works.push_back(scheduler.next());
  const Sharing sharing = share_out(width, context.threads(), context);
  std::deque<Table<std::uint32_t>> tables;
  while (tables.size() < sharing.tables) tables.emplace_back(context, width, sharing.workers);

  const std::vector<std::uint64_t> primes = primes_for(bits_of(terms_ - 1), prime_bits, context);
  std::vector<std::vector<std::uint64_t>> residues(terms_);
  for (std::size_t used = 0, given = 0; given < terms_;) {
    const std::size_t batch = std::min(tables.size(), primes.size() - used);
    for (std::size_t term = given; term < terms_; ++term) residues[term].resize(used + batch);
    context.parallel_for(batch, [&](std::size_t index, unsigned) {
      tables[index].start({&primes[used + index], 1});
      for (std::size_t term = given, length = 1; term < terms_; ++length) {
        tables[index].run(*works[length - 1].schedule, 0);
        if (length != length_of(term)) continue;
        residues[term++][used + index] = tables[index][works[length - 1].empty_frontier];
      }
    });
    used += batch;
    // Each prime has more than prime_bits - 1 bits.
    const auto known_bits = static_cast<double>(used * (prime_bits - 1));
    for (; given < terms_ && (used == primes.size() || bits_of(given) <= known_bits); ++given) {
      on_count(chinese_remainder(std::exchange(residues[given], {}), std::span(primes).first(used),
                                 context));
    }
  }
}

void LengthSweep::run(const std::function<void(const Integer&)>& on_count, Context& context) const {
  if (!modulus_) return run_exact(on_count, context);
  if (*modulus_ <= 1U << prime_bits) return run_modular<std::uint32_t>(on_count, context);
  run_modular<std::uint64_t>(on_count, context);
}

}  // namespace tilecount::profile
