// Paths and loops on a flat board, in a dense table with no hashing. course.cpp turns the board,
// patterns.cpp ranks the ways in which lines can be joined, sweep.cpp takes the table through the
// cells, and kernel.cpp adds in vectors, with a lane for each prime.

#include "methods/method.hpp"

#include <fmt/format.h>

#include <cmath>

#include "checkpoint/order.hpp"
#include "methods/dense/sweeps.hpp"
#include "methods/motzkin/sweep.hpp"
#include "runtime/costs.hpp"

namespace tilecount {
namespace motzkin {
namespace {

// Given the ends, each cell has an odd or an even number of edges. That leaves a choice only where
// it has two edges to later cells, and then between two ways. No way has more edges and gaps
// together than there are cells.
double bits_bound(const Course& course, const LineInstance& lines, const Cover& graph) {
  const auto cells = static_cast<double>(graph.cells);
  const auto forks =
      std::ranges::count_if(course.sites, [](const Site& site) { return site.both != barred; });
  const double free_ends = course.has_free_end ? 2 - static_cast<double>(lines.ends().size()) : 0;
  const double heaviest =
      std::max(std::ranges::max(graph.weights, {}, &Weight::bits).bits(), lines.gap().bits());
  return static_cast<double>(forks) + free_ends * std::log2(cells) + cells * heaviest * (1 + 1e-9) +
         1;
}

// A line takes the colours of a chessboard in turn, so its ends tell if its length is odd.
Interpolation degrees_of(const Course& course, const LineInstance& lines) {
  const std::int64_t most = std::ssize(course.sites) * lines.edge_degree();
  if (most <= 0 || course.has_free_end) return {std::min<std::int64_t>(most, 0), std::abs(most)};
  std::int64_t colours = 0;
  for (const Site& site : course.sites) colours += site.is_end ? site.row + site.column : 0;
  return {colours % 2, most, 2};
}

/// How the moduli go to sweeps, and those to threads.
struct Shares {
  Shares(const Course& course, const Task& task, std::size_t moduli, const Context& context)
      : entry_bytes(fits_32_bits(task) ? 4 : 8), lanes(entry_bytes == 4 ? lanes_for(moduli) : 1) {
    const auto room = static_cast<double>(context.memory());
    const auto table = [&] {
      return course.entries_held * static_cast<double>(entry_bytes * lanes) +
             3 * std::exp2(course.width);
    };
    for (const Patterns& patterns : course.patterns) bytes += patterns.bytes();
    while (lanes > 1 && bytes + table() > 0.9 * room) lanes = lanes == 8 ? 4 : 1;
    most_lanes = lanes;
    lanes = std::min(lanes, lanes_for((moduli - 1) / context.ranks() + 1));
    constexpr double most_small_bytes = 4e6;
    if (table() <= std::min(most_small_bytes, room / context.threads() / 4) &&
        moduli >= lanes * context.threads() * context.ranks())
      at_once = context.threads();
    bytes += at_once * table();
    const auto seconds_for = [&](std::size_t some) {
      const auto own = static_cast<double>(entry_bytes * lanes_for(some));
      return course.entries_touched * (cost::motzkin_entry + cost::motzkin_byte * own) +
             cost::motzkin_mask * std::ldexp(static_cast<double>(course.sites.size()),
                                             static_cast<int>(course.width) - 2);
    };
    const std::size_t whole_sweeps = moduli / lanes;
    seconds = (static_cast<double>(whole_sweeps) * seconds_for(lanes) +
               (moduli % lanes == 0 ? 0 : seconds_for(moduli % lanes))) /
              context.threads() /
              static_cast<double>(std::min<std::size_t>(context.ranks(), moduli));
  }

  std::size_t entry_bytes;
  std::size_t lanes;       ///< The moduli in one sweep.
  std::size_t most_lanes;  ///< That there is room for.
  unsigned at_once = 1;    ///< Small tables each take a thread. A large one has them all.
  double bytes = 0;
  double seconds = 0;
};

// A sweep is known by the index of its first modulus, so that it can be saved half done.
std::vector<std::uint64_t> residues_of(const Course& course, const Arithmetic& arithmetic,
                                       std::span<const std::uint64_t> moduli, const Shares& shares,
                                       Context& context) {
  // A run that resumes groups its moduli as the first did, if it has the memory.
  const std::string job = context.checkpoint() != nullptr ? context.checkpoint()->job() : "";
  const Packet saved = run_once(job + "lanes", context, [&] { return Packet().add(shares.lanes); });
  const std::size_t lanes = std::min<std::size_t>(saved.words.at(0), shares.most_lanes);
  std::vector<std::uint64_t> firsts;
  for (std::size_t first = 0; first < moduli.size(); first += lanes) firsts.push_back(first);
  const auto start = [&](std::span<const std::uint64_t> first, double share, unsigned) {
    return (shares.entry_bytes == 4
                ? sweep_of<std::uint32_t>
                : sweep_of<std::uint64_t>)(course, arithmetic,
                                           moduli.subspan(
                                               first[0], std::min(lanes, moduli.size() - first[0])),
                                           context.threads() / shares.at_once, share, context);
  };
  Residues sweeps(firsts, Packet().add_list(moduli), 1 / static_cast<double>(firsts.size()),
                  context);
  sweeps.complete(firsts.size(), {shares.at_once, 1, start});
  std::vector<std::uint64_t> residues;
  for (std::size_t i = 0; i < firsts.size(); ++i)
    residues.insert(residues.end(), sweeps.at(i).begin(), sweeps.at(i).end());
  return residues;
}

std::optional<Offer> offer(const Task& task, Context& context) {
  const LineInstance& lines = *task.instance->lines();
  std::optional<Course> found = Course::of(task, context);
  if (!found) return std::nullopt;
  const auto course = std::make_shared<Course>(std::move(*found));
  Offer offer{.plan = {.order = course->order, .width = course->width},
              .has_sound_estimate = true,
              .saves_progress = true};
  const auto describe = [&](double entries) {
    offer.plan.why = fmt::format("a dense table of {:.2g} ways for lines to cross a cut", entries);
  };
  if (const double entries = course->least_entries();
      2 * entries > static_cast<double>(context.memory())) {
    describe(entries);
    offer.plan.bytes = 4 * entries;
    offer.plan.seconds = cost::motzkin_entry * entries * lines.area.get_d();
    return offer;
  }
  course->complete(lines, context);
  const Sweeps sweeps(task, context, bits_bound(*course, lines, *task.cover(context)),
                      degrees_of(*course, lines));
  const Shares shares(*course, task, sweeps.count(), context);
  describe(course->entries_held);
  if (sweeps.count() > 1)
    offer.plan.why += fmt::format(", for {} moduli, {} at a time", sweeps.count(), shares.lanes);
  offer.plan.seconds = shares.seconds;
  offer.plan.bytes = shares.bytes;
  offer.run = [=](Context& running) {
    remember_order(course->order, running);
    const Arithmetic arithmetic{sweeps.arithmetic().kind, course->weights.weights()};
    const std::vector<std::uint64_t> moduli = sweeps.moduli(running);
    return sweeps.combined(moduli, residues_of(*course, arithmetic, moduli, shares, running),
                           running);
  };
  return offer;
}

std::string_view needs(const Task& task) {
  const LineInstance& lines = *task.instance->lines();
  return lines.lies_on_squares() && !lines.branches()
             ? ""
             : "paths or cycles on a flat board of squares or triangles, with no wrap";
}

double planning_seconds(const Task& task) {
  return cost::line_planning / 2 * task.instance->cover_entries();
}

}  // namespace
}  // namespace motzkin

const Method motzkin_method{.name = "motzkin",
                            .count = {motzkin::needs, motzkin::planning_seconds, motzkin::offer},
                            .takes_orders = true,
                            .ways = Method::Ways::lines};

}  // namespace tilecount
