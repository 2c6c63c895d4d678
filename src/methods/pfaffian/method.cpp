// Dominoes on any graph that lies in the plane, or on a wrapped board, in polynomial time.
// signs.cpp turns the count into one, two or four Pfaffians, dissection.cpp finds an order for
// their rows, and assembler.hpp eliminates them in that order.

#include "methods/method.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "methods/pfaffian/distribution.hpp"
#include "methods/pfaffian/kernel.hpp"
#include "methods/pfaffian/prices.hpp"
#include "runtime/costs.hpp"

namespace tilecount {
namespace pfaffian {
namespace {

// The best tilings are the leading term of the exact counts, as none of those can cancel.
void price_degrees(Offer& offer, const std::shared_ptr<const Pfaffians>& all, const Task& task,
                   const Context& context) {
  const Modulus modulus = task.keeps_best ? Modulus() : task.modulus;
  const double evaluations =
      static_cast<double>(all->degrees.value().points()) *
      (all->interpolates_modulo(modulus) ? 1 : std::floor(all->bits / narrow_bits) + 2);
  const double room = (static_cast<double>(context.memory()) - offer.plan.bytes) / all->bytes();
  const auto workers = static_cast<unsigned>(std::clamp(room, 1.0, 1.0 * context.threads()));
  offer.plan.why += fmt::format(", here at {} primes and points", evaluations);
  offer.plan.seconds = evaluations * all->seconds(narrow_bits) / workers / context.team().size();
  offer.plan.bytes += workers * all->bytes() + 120 * evaluations;
  offer.saves_progress = true;
  offer.run = [=, keeps_best = task.keeps_best, wanted = task.modulus](Context& running) {
    const Counts found = all->count_by_degree(modulus, workers, running);
    Counts kept;
    for (std::int64_t k = found.lowest; k < found.end(); ++k) {
      if (found.at(k) != 0) kept.add(Counts(found.at(k)), {1, k}, keeps_best);
    }
    kept.divide({wanted});
    return kept;
  };
}

template <Purpose Asked>
std::optional<Offer> offer(const Task& task, Context& context) {
  if (const std::optional<Task> excerpt = task.excerpt(); excerpt && !graph_of(*excerpt, context))
    return std::nullopt;
  const double planning_bytes = bytes_per_entry * task.instance->cover_entries();
  task.require_room_to_plan(planning_bytes, context);
  std::optional<Graph> graph = graph_of(task, context);
  if (!graph) return std::nullopt;
  const Lists darts = graph->darts();
  for (Vertex vertex = 0; vertex < graph->vertices; ++vertex) {
    if (!darts[vertex].empty()) continue;
    return Offer{
        .plan = {},
        .run = [](Context&) { return Counts(); },
        .distribution = {[](Draws, const auto&) {}, [](Precision) { return PlacementOdds{}; }},
        .why_none = fmt::format("no tile can cover {}", task.instance->name_of(vertex))};
  }
  const auto all =
      std::make_shared<const Pfaffians>(sorted_by_colour(std::move(*graph)), task, context);
  const std::size_t terms = all->signs.terms.size();
  Offer offer{
      .plan = {.why = terms == 1
                          ? "the matchings of a planar graph are counted by a Pfaffian"
                          : fmt::format("the matchings on this surface are a sum of {} Pfaffians",
                                        terms),
               .order = "nested dissection",
               .width = all->dissection.widest,
               .bytes = planning_bytes},
      .has_sound_estimate = true};
  if (task.is_tallied()) {
    price_degrees(offer, all, task, context);
  } else if (Asked == Purpose::count) {
    price_count(offer, all, task.modulus, context);
  } else {
    price_ways(offer, *all, Asked, context);
    offer.distribution = distribution_of(all, task.cover(context)->placements.size(), context);
  }
  return offer;
}

template <Purpose Asked>
std::string_view needs(const Task& task) {
  if (task.keeps_best && (Asked != Purpose::count || task.is_weighted()))
    return "to go without --most and --fewest";
  return has_only_dimers(task) ? "" : "dominoes alone, with no limit on their copies";
}

// Its offer mostly spares the sweeps their planning, so it goes first where there is no
// determinant.
double planning_seconds(const Task& task) {
  const double entry =
      task.domino_board() != nullptr ? cost::pfaffian_planning : cost::profile_planning * 0.9;
  return entry * task.instance->cover_entries();
}

// Among squares, seeds belong to the older methods wherever those are within reach.
double seconds_to_plan_samples(const Task& task) {
  constexpr double reluctance = 100;
  const Board* board = task.dimer_board();
  const bool has_older_seeds =
      task.is_plain() &&
      (board != nullptr ? board->grid() == Grid::square : task.instance->is_on_a_grid());
  return planning_seconds(task) + (has_older_seeds ? reluctance : 0);
}

}  // namespace
}  // namespace pfaffian

const Method pfaffian_method{
    .name = "pfaffian",
    .count = {pfaffian::needs<pfaffian::Purpose::count>, pfaffian::planning_seconds,
              pfaffian::offer<pfaffian::Purpose::count>},
    .samples = {pfaffian::needs<pfaffian::Purpose::samples>, pfaffian::seconds_to_plan_samples,
                pfaffian::offer<pfaffian::Purpose::samples>},
    .odds = {pfaffian::needs<pfaffian::Purpose::odds>, pfaffian::planning_seconds,
             pfaffian::offer<pfaffian::Purpose::odds>}};

}  // namespace tilecount
