// Spanning trees of any graph, in polynomial time. laplacian.cpp turns their count and odds into a
// determinant, and wilson.cpp draws them.

#include "methods/method.hpp"

#include <cmath>

#include "instance/line_instance.hpp"
#include "methods/kirchhoff/laplacian.hpp"
#include "methods/kirchhoff/wilson.hpp"
#include "methods/pfaffian/distribution.hpp"
#include "methods/pfaffian/prices.hpp"
#include "runtime/costs.hpp"

namespace tilecount {
namespace kirchhoff {
namespace {

using pfaffian::Pfaffians;

constexpr double entries_per_end = 5;  // at most, in the matrix, for each end of an edge

// Null unless the graph is connected, as both the matrix and a random walk need.
const Cover* graph_of(const Task& task, Budget& budget) {
  const Cover& graph = *task.cover(budget);
  return find_line_obstacle(*task.instance->lines(), graph) ? nullptr : &graph;
}

Offer offer_of(const Pfaffians& all, double bytes) {
  return {.plan = {.why = "the spanning trees of a graph are counted by a determinant",
                   .order = "nested dissection",
                   .width = all.dissection.widest / 2,
                   .bytes = bytes},
          .has_sound_estimate = true};
}

double planning_bytes(const Task& task, const Budget& budget) {
  const double bytes = entries_per_end * pfaffian::bytes_per_entry * task.instance->cover_entries();
  task.require_room_to_plan(bytes, budget);
  return bytes;
}

std::optional<Offer> offer_count(const Task& task, Context& context) {
  const double bytes = planning_bytes(task, context);
  const Cover* graph = graph_of(task, context);
  if (graph == nullptr) return std::nullopt;
  const auto all = std::make_shared<const Pfaffians>(laplacian(*graph, task.turned, context));
  Offer offer = offer_of(*all, bytes);
  pfaffian::price_count(offer, all, task.modulus, context);
  offer.run = [run = offer.run, gap = task.instance->lines()->gap().factor,
               modulus = task.modulus](Context& running) {
    return Counts(reduced(Integer(run(running).total() * gap), modulus));
  };
  return offer;
}

std::optional<Offer> offer_odds(const Task& task, Context& context) {
  const double bytes = planning_bytes(task, context);
  const Cover* graph = graph_of(task, context);
  if (graph == nullptr) return std::nullopt;
  const auto all = std::make_shared<const Pfaffians>(with_a_row_for_each_edge(*graph, context));
  Offer offer = offer_of(*all, bytes);
  pfaffian::price_ways(offer, *all, pfaffian::Purpose::odds, context);
  offer.distribution.odds =
      [without = pfaffian::distribution_of(all, graph->placements.size(), context).odds](
          Precision precision) {
        PlacementOdds odds = without(precision);
        for (Integer& ways : odds.ways) ways = odds.total - ways;
        return odds;
      };
  return offer;
}

// Between two cells that are far apart.
double steps_across(const Cover& graph) {
  const Lists edges = placements_by_cell(graph);
  std::vector<std::uint32_t> distances(graph.cells);
  for (const std::uint32_t cell : outwards(graph).cells) {
    for (const std::uint32_t edge : edges[cell]) {
      std::uint32_t& distance = distances[across(graph, edge, cell)];
      if (distance == 0) distance = distances[cell] + 1;
    }
  }
  return std::ranges::max(distances);
}

// A walk takes the square of a distance to cover it, and may wait before a light edge for as long
// as the others outweigh that.
std::optional<Offer> offer_samples(const Task& task, Context& context) {
  const Cover* graph = graph_of(task, context);
  if (graph == nullptr) return std::nullopt;
  double lightest = HUGE_VAL;
  double heaviest = 0;
  for (std::size_t edge = 0; edge < graph->placements.size(); ++edge) {
    lightest = std::min(lightest, graph->weight_of(edge).bits());
    heaviest = std::max(heaviest, graph->weight_of(edge).bits());
  }
  const auto cells = static_cast<double>(graph->cells);
  const double waiting = std::exp2(std::min(heaviest - lightest, 99.0));
  const double steps = cells * (std::log2(cells) + waiting) + std::pow(steps_across(*graph), 2) / 2;
  Offer offer{.plan = {.why = "loop-erased random walks draw a spanning tree (Wilson's algorithm)",
                       .seconds = cost::walk_step * steps,
                       .bytes = 4 * static_cast<double>(graph->bytes())}};
  offer.distribution.draw = [graph, &context](Draws draws, const auto& on_draw) {
    const Wilson wilson(*graph);
    for (std::uint64_t draw = 0; draw < draws.count; ++draw) {
      Dice dice(draws.seed, draw);
      on_draw(wilson.draw(dice, context));
    }
  };
  return offer;
}

std::string_view needs(const Task& task) {
  const LineInstance& lines = *task.instance->lines();
  return lines.kind == Lines::Kind::tree && !lines.is_quotient() && lines.area > 1
             ? ""
             : "spanning trees of two or more cells";
}

double planning_seconds(const Task& task) {
  return cost::line_planning / 2 * task.instance->cover_entries();
}

}  // namespace
}  // namespace kirchhoff

const Method kirchhoff_method{
    .name = "kirchhoff",
    .count = {kirchhoff::needs, kirchhoff::planning_seconds, kirchhoff::offer_count},
    .samples = {kirchhoff::needs, plans_at_once, kirchhoff::offer_samples},
    .odds = {kirchhoff::needs, kirchhoff::planning_seconds, kirchhoff::offer_odds},
    .ways = Method::Ways::lines};

}  // namespace tilecount
