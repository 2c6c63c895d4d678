#include "methods/tree_search.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "methods/tiling_diagram.hpp"

namespace tilecount {
namespace {

// Sorted, so that their order does not depend on the threads.
std::set<Choices> all_tilings(const TreeSearch& search, Booking& booking, Context& context) {
  std::set<Choices> tilings;
  std::mutex mutex;
  const std::vector<Permutation>& images = search.broken_symmetries;
  search.run(context, [&](std::span<const std::uint32_t> found) {
    const std::lock_guard lock(mutex);
    for (std::size_t i = 0; i < std::max<std::size_t>(images.size(), 1); ++i) {
      Choices tiling(found.begin(), found.end());
      for (std::uint32_t& placement : tiling) {
        placement = images.empty() ? placement : images[i][placement];
      }
      std::ranges::sort(tiling);
      tilings.insert(std::move(tiling));
    }
    booking.raise_to(tilings.size() * (80 + 4 * found.size()));
  });
  return tilings;
}

}  // namespace

bool weighs_each_tiling(const Task& task) {
  return task.is_weighted() || (task.is_tallied() && !task.by());
}

std::optional<Offer> offer_to_count(const TreeSearch& search, const Task& task, Context& context) {
  Offer offer{.plan = search.plan, .saves_progress = true};
  offer.plan.seconds /= context.threads();
  if (weighs_each_tiling(task)) {
    // A resumed search would not meet the earlier tilings again.
    if (context.checkpoint() != nullptr) return std::nullopt;
    offer.run = [search, task, cover = task.cover(context)](Context& running) {
      Booking booking(running);
      Counts sum;
      for (const Choices& tiling : all_tilings(search, booking, running))
        sum.add(Counts(1), cover->weight_of(tiling), task.keeps_best);
      sum.divide({task.modulus});
      return sum;
    };
    return offer;
  }
  offer.run = [run = search.run, modulus = task.modulus](Context& running) {
    Counts counts = run(running, {});
    counts.divide({modulus});
    return counts;
  };
  return offer;
}

// The estimate stays that for one thread, as seeded samples depend on it.
Offer offer_to_list(const TreeSearch& search, const Task& task, Context& context) {
  const auto build = [search, &task, &context] {
    Booking booking(context);
    const auto list = [&](const OnTiling& keep) {
      for (const Choices& tiling : all_tilings(search, booking, context)) keep(tiling);
    };
    return diagram_of_list(list, task, context);
  };
  return offer_from_diagram(search.plan, build, task, context);
}

}  // namespace tilecount
