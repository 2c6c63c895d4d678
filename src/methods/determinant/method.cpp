// Kasteleyn's determinant, for dominoes on any flat board. program.cpp lays out the elimination
// once, and elimination.cpp runs it for each prime, or for each prime power of the modulus. Where a
// matching is cheaper than that, it first looks for one, in case the count is 0.

#include "methods/method.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arith/remainders.hpp"
#include "checkpoint/residues.hpp"
#include "methods/determinant/distribution.hpp"
#include "methods/determinant/elimination.hpp"
#include "methods/determinant/kernel.hpp"
#include "methods/determinant/matching.hpp"
#include "runtime/costs.hpp"

namespace tilecount {
namespace determinant {
namespace {

double seconds_per_modulus(const Program& program, bool in_doubles) {
  const double coefficients = program.sum_work + 0.6 * program.constraint_work;
  return coefficients * (in_doubles ? cost::coefficient_in_doubles : cost::coefficient_in_words) +
         cost::row_sum * static_cast<double>(program.sums.size()) +
         cost::elimination_event * static_cast<double>(program.events.size());
}

Offer no_tiling() {
  return {.plan = {}, .why_none = "its cells cannot all be paired with neighbours"};
}

std::optional<Offer> offer(const Task& task, Context& context) {
  constexpr double bytes_per_cell = 32;
  constexpr double bytes_per_line = 120;
  const Board& board = *task.domino_board();
  const Extent& extent = board.extent();
  const double planning_bytes =
      bytes_per_cell * board.area().get_d() +
      bytes_per_line * static_cast<double>(std::max(extent.rows, extent.columns));
  if (board.area() <= Board::most_listed_cells) task.require_room_to_plan(planning_bytes, context);
  bool transposed = false;
  const std::vector<Run> runs = runs_across(board, task.turned, transposed);
  const Graph graph(runs, task.turned);
  std::optional<Program> written = write_program(graph);
  if (!written) return no_tiling();
  const auto program = std::make_shared<const Program>(std::move(*written));

  const bool has_doubles = double_kernel(context.simd()).has_value();
  const int prime_bits = has_doubles ? double_bits : 62;
  const std::vector<PrimePower> factors = prime_powers(task.modulus.value_or(1));
  const double bits = task.modulus ? 0 : program->bits;
  const std::size_t moduli = task.modulus ? std::max<std::size_t>(factors.size(), 1)
                                          : static_cast<std::size_t>(bits / prime_bits) + 2;
  const std::size_t own_moduli = (moduli - 1) / context.team().size() + 1;
  const double other_bytes = planning_bytes + remainder_bytes(bits);
  const double matrices_that_fit =
      (static_cast<double>(context.memory()) - other_bytes) / elimination_bytes(*program);
  const auto most_workers =
      static_cast<double>(std::min<std::size_t>(own_moduli, context.threads()));
  const auto workers = static_cast<unsigned>(std::clamp(matrices_that_fit, 1.0, most_workers));
  const bool in_doubles = has_doubles && task.modulus.value_or(0) >> double_bits == 0;

  Offer offer{{
      .why = fmt::format("dominoes on a flat board are counted by Kasteleyn's determinant{}",
                         task.modulus ? "" : fmt::format(", here modulo {} primes", moduli)),
      .order =
          fmt::format("{}{}", transposed ? "columns" : "rows", task.turned ? ", backwards" : ""),
      .width = program->most_unknowns,
      .seconds =
          seconds_per_modulus(*program, in_doubles) * static_cast<double>(own_moduli) / workers +
          remainder_seconds(bits, context),
      .bytes = other_bytes + workers * elimination_bytes(*program),
  }};
  const double matching_seconds = cost::matched_cell * graph.size();
  if (matching_seconds < std::max(offer.plan.seconds, 0.01) && !find_tiling(graph, context)) {
    return no_tiling();
  }
  offer.has_sound_estimate = offer.saves_progress = true;
  offer.run = [=, is_exact = !task.modulus](Context& running) {
    const auto start = [&](std::span<const std::uint64_t> some, double share, unsigned) {
      const auto factor = std::ranges::find(factors, some.front(), &PrimePower::value);
      return start_elimination(*program, is_exact ? PrimePower{some[0], some[0]} : *factor, share,
                               running);
    };
    const std::vector<std::uint64_t> all =
        is_exact ? primes_and_spare(bits, prime_bits, running) : values_of(factors);
    const std::vector<std::uint64_t> residues = Residues::of_all(all, {workers, 1, start}, running);
    return Counts{(is_exact ? verified_remainder : chinese_remainder)(residues, all, running)};
  };
  return offer;
}

double planning_seconds(const Task& task) {
  return cost::planned_cell * task.instance->area.get_d();
}

std::string_view needs(const Task& task) {
  if (!task.is_plain()) return "to go without weights, --by, --most and --fewest";
  return task.domino_board() != nullptr ? "" : "dominoes alone, on a flat board that does not wrap";
}

}  // namespace
}  // namespace determinant

const Method determinant_method{
    .name = "determinant",
    .count = {determinant::needs, determinant::planning_seconds, determinant::offer},
    .samples = {determinant::needs, plans_at_once, determinant::offer_samples},
    .odds = {determinant::needs, plans_at_once, determinant::offer_odds}};

}  // namespace tilecount
