// The broken-profile DP, dense: a count for every mask of the frontier, changed in place.
// program.cpp turns placements into operations, schedule.cpp orders them for the caches, and
// kernel.cpp runs them. An exact count is put together from residues modulo 31-bit primes.

#include <algorithm>

#include "arith/primes.hpp"
#include "arith/remainders.hpp"
#include "tiling/method.hpp"
#include "tiling/profile/estimate.hpp"
#include "tiling/profile/stretches.hpp"
#include "tiling/profile/table.hpp"

namespace tilecount {
namespace profile {
namespace {

template <class Entry>
std::vector<std::uint64_t> residues_of(std::vector<Operation> program, unsigned slots,
                                       const std::vector<std::uint64_t>& moduli, Context& context) {
  const Sharing sharing = share_out(slots, moduli.size(), context);
  const unsigned width = slots + sharing.lane_bits;
  favour_busy_slots(program);
  for (Operation& operation : program) {
    operation.mask <<= sharing.lane_bits;
    operation.from <<= sharing.lane_bits;
  }
  Slice end;
  const Schedule work = schedule(program, width, geometry_for<Entry>(context.simd()), end);

  std::vector<std::uint64_t> residues(moduli.size());
  std::vector<std::optional<Table<Entry>>> tables(context.threads());
  const auto sweep = [&](std::size_t index, unsigned worker) {
    Table<Entry>& table =
        tables[worker] ? *tables[worker] : tables[worker].emplace(context, width, sharing.workers);
    const std::size_t first = index << sharing.lane_bits;
    const std::size_t count = std::min(std::size_t{1} << sharing.lane_bits, moduli.size() - first);
    table.start(std::span(moduli).subspan(first, count));
    table.run(work, 1 / static_cast<double>(sharing.sweeps));
    for (std::size_t lane = 0; lane < count; ++lane)
      residues[first + lane] = table[end.pins + lane];
  };
  if (sharing.tables > 1) {
    context.parallel_for(sharing.sweeps, sweep);
  } else {
    for (std::size_t index = 0; index < sharing.sweeps; ++index) sweep(index, 0);
  }
  return residues;
}

template <class Entry>
Integer sweep_stretches(const Stretches& stretches, unsigned width, std::uint64_t modulus,
                        Context& context) {
  Table<Entry> table(context, width, share_out(width, 1, context).workers);
  table.start({&modulus, 1});
  StretchScheduler scheduler(stretches, width, geometry_for<Entry>(context.simd()));
  StretchScheduler::Work work{};
  for (std::uint64_t index = 0; index < stretches.count(); ++index) {
    work = scheduler.next();
    table.run(*work.schedule, 1 / static_cast<double>(stretches.count()));
  }
  return to_integer(table[work.empty_frontier]);
}

Offer offer_stretches(const Task& task, const Stretches& stretches, std::uint64_t modulus,
                      const Context& context) {
  const Stretches::Stretch widest = stretches.widest();
  const SweepCost cost = measure_sweep(widest.cover, widest.order);
  Offer offer{estimate(task, cost, 1, context)};
  constexpr double seconds_per_placement = 1e-7;
  offer.plan.seconds += seconds_per_placement * static_cast<double>(widest.cover.placements.size());
  offer.plan.seconds *= static_cast<double>(stretches.count());
  offer.plan.order = widest.order.name;
  if (cost.width > widest_table) return offer;
  const auto sweep =
      fits_32_bits(task) ? sweep_stretches<std::uint32_t> : sweep_stretches<std::uint64_t>;
  offer.run = [=](Context& running) {
    return Counts{sweep(stretches, cost.width, modulus, running)};
  };
  return offer;
}

Offer offer_whole(const Task& task, Context& context) {
  const std::shared_ptr<const Cover> cover = task.cover(context);
  const double bits = task.modulus ? 0 : count_bits_bound(*cover);
  const auto moduli = static_cast<std::size_t>(bits / prime_bits) + 1;
  Offer offer;
  SweepOrder best;
  for_each_order(*cover, task.turned, [&](SweepOrder order) {
    context.poll();
    Plan plan = estimate(task, measure_sweep(*cover, order), moduli, context);
    if (!best.name.empty() && !context.prefers(plan, offer.plan)) return;
    offer.plan = std::move(plan);
    offer.plan.order = order.name;
    best = std::move(order);
  });
  const auto width = static_cast<unsigned>(offer.plan.width);
  if (width > widest_table) return offer;
  const auto residues =
      fits_32_bits(task) ? residues_of<std::uint32_t> : residues_of<std::uint64_t>;
  offer.run = [=, modulus = task.modulus, order = std::move(best)](Context& running) {
    const std::vector<std::uint64_t> primes =
        modulus ? std::vector{*modulus} : primes_for(bits, prime_bits, running);
    return Counts{chinese_remainder(
        residues(ProgramWriter().write(*cover, order, order.cells.size()), width, primes, running),
        primes, running)};
  };
  return offer;
}

Offer offer(const Task& task, Context& context) {
  if (const std::optional<Stretches> stretches = Stretches::of(task); stretches && task.modulus) {
    return offer_stretches(task, *stretches, *task.modulus, context);
  }
  if (const std::optional<Task> sample = task.sample()) {
    Offer on_sample{offer_whole(*sample, context).plan};
    if (on_sample.plan.width > widest_table) return on_sample;
  }
  return offer_whole(task, context);
}

std::string_view needs(const Task& task) {
  if (task.counts_copies()) return "tiles without limits on copies, and no --by";
  const auto is_large = [](const Piece& piece) {
    return piece.is_usable() && piece.size() > most_operation_slots;
  };
  if (std::ranges::any_of(*task.pieces, is_large)) return "tiles of at most 9 cells";
  return {};
}

}  // namespace
}  // namespace profile

const Method profile_method{"profile", profile::needs,
                            [](const Task& task) { return 2e-7 * task.cover_entries(); },
                            profile::offer};

}  // namespace tilecount
