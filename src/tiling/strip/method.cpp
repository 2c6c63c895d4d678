// Long strips. model.cpp finds the stages that repeat, explorer.cpp compiles them into a sparse
// matrix, automaton.cpp merges like states, and replay.cpp steps through it, or leaps ahead by its
// linear recurrence.

#include "tiling/method.hpp"

#include <cmath>

#include "arith/primes.hpp"
#include "tiling/strip/compiled.hpp"
#include "tiling/strip/replay.hpp"

namespace tilecount {
namespace strip {
namespace {

Integer walk(const Automaton& automaton, std::uint64_t steps, Modulus modulus, Context& context) {
  Replay replay(automaton, modulus, context);
  constexpr std::uint64_t reports = 256;
  for (std::uint64_t step = 1; step <= steps; ++step) {
    replay.step();
    if (step % (steps / reports + 1) == 0) context.advance(1.0 / reports);
  }
  return replay.count();
}

Offer offer(const Task& task, Context& context) {
  const Strip strip = *Strip::of(task.board);
  const Lengths lengths = Model::lengths_like(task, strip, strip.length());
  const auto compiled = std::make_shared<Compiled>(Model(task, strip, lengths, context), context);
  const std::uint64_t steps = (strip.length() - lengths.first) / lengths.step;
  const double bits = task.modulus ? 64 : compiled->bits_per_step() * static_cast<double>(steps);
  // Slower growth may be polynomial; the leap finds that out as it goes.
  const bool is_exponential = compiled->bits_per_step() > 0.5 && !any_limited(*task.pieces);
  if (is_exponential) require_printable(bits);

  const double walking =
      compiled->seconds_to_step(static_cast<double>(steps), !task.modulus, context);
  const double size = compiled->order() * (is_exponential ? bits + 64 : 128);
  const double leaping =
      compiled->seconds_to_find_recurrence(!task.modulus || !is_prime(*task.modulus), context) +
      size * (task.modulus ? 3e-9 * std::log2(static_cast<double>(steps) + 2)
                           : 1e-8 + 1e-10 * compiled->order());
  const bool leaps = leaping < walking;
  Offer offer{.plan = compiled->plan(), .doubt = 8};
  offer.plan.why += leaps ? ", whose recurrence leaps to the end" : " and replayed";
  offer.plan.seconds += std::min(walking, leaping);
  offer.run = [=, modulus = task.modulus](Context& running) {
    return Counts{(leaps ? leap : walk)(compiled->automaton(running), steps, modulus, running)};
  };
  return offer;
}

std::string_view needs(const Task& task) {
  const std::optional<Strip> strip = Strip::of(task.board);
  const bool applies = strip && !task.by && Model::suits(task, *strip) &&
                       Model::lengths_like(task, *strip, strip->length()).first <= strip->length();
  return applies ? ""
                 : "a long, narrow rectangle or box with holes only near its ends, and no --by";
}

double planning_seconds(const Task& task) {
  const Strip strip = *Strip::of(task.board);
  const bool is_long = strip.length() / 4 >= std::max<std::uint64_t>(strip.breadth(), 10);
  return is_long ? 1e-4 : 1e3;
}

}  // namespace
}  // namespace strip

const Method strip_method{"strip", strip::needs, strip::planning_seconds, strip::offer};

}  // namespace tilecount
