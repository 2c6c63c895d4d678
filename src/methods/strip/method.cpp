// Long strips. A Model finds the stages that repeat, explorer.cpp compiles them into a sparse
// matrix, automaton.cpp merges like states, and replay.cpp steps through it, or leaps ahead by its
// linear recurrence.

#include "methods/method.hpp"

#include <cmath>

#include "arith/primes.hpp"
#include "checkpoint/resumable.hpp"
#include "methods/strip/compiled.hpp"
#include "methods/strip/replay.hpp"
#include "methods/strip/terms.hpp"
#include "runtime/costs.hpp"

namespace tilecount {
namespace strip {
namespace {

class Walk final : public ResumableJob {
 public:
  Walk(const Automaton& automaton, std::uint64_t steps, Modulus modulus, Context& context)
      : automaton_(automaton),
        steps_(steps),
        context_(context),
        replay_(Replay::of(automaton, modulus, context)) {}

  bool step() override {
    const std::uint64_t first = replay_->steps();
    const std::uint64_t end = std::min(steps_, first + 4096 / (automaton_.entries() + 1) + 1);
    while (replay_->steps() < end) replay_->step();
    context_.advance(share_of(end - first));
    return end < steps_;
  }
  [[nodiscard]] Packet layout() const override { return {{automaton_.signature()}}; }
  void save(PartWriter& part) override { replay_->save(part); }
  void load(PartReader& part) override {
    replay_->load(part);
    context_.skip(share_of(replay_->steps()));
  }
  [[nodiscard]] Counts counts() const { return replay_->counts(); }

 private:
  [[nodiscard]] double share_of(std::uint64_t steps) const {
    return static_cast<double>(steps) / (static_cast<double>(steps_) + 1);
  }

  const Automaton& automaton_;
  std::uint64_t steps_;
  Context& context_;
  std::unique_ptr<Replay> replay_;
};

Counts walk(const Automaton& automaton, std::uint64_t steps, Modulus modulus, Context& context) {
  Walk job(automaton, steps, modulus, context);
  run_job(job, context);
  return job.counts();
}

bool is_long(const Slices& slices) {
  return slices.length() / 4 >= std::max<std::uint64_t>(slices.breadth(), 10);
}

std::optional<Offer> offer(const Task& task, Context& context) {
  const std::shared_ptr<const Slices> slices = task.instance->slices();
  const Lengths lengths = slices->lengths_like(slices->length());
  const auto compiled = std::make_shared<Compiled>(task, lengths, context);
  const std::uint64_t steps = (slices->length() - lengths.first) / lengths.step;
  const double bits = task.modulus ? 64 : compiled->bits_per_step() * static_cast<double>(steps);
  // Slower growth may be polynomial; the leap finds that out as it goes.
  const bool is_exponential =
      compiled->bits_per_step() > 0.5 && !task.limits_copies() && !task.keeps_best;
  if (is_exponential) require_printable(bits);

  const double walking =
      compiled->seconds_to_step(static_cast<double>(steps), !task.modulus, context);
  const double size = compiled->order() * (is_exponential ? bits + 64 : 128);
  const double leaping =
      compiled->seconds_to_find_recurrence(!task.modulus || !is_prime(*task.modulus), context) +
      size * (task.modulus ? cost::modular_leap_bit * std::log2(static_cast<double>(steps) + 2)
                           : cost::exact_leap_bit + cost::exact_leap_product * compiled->order());
  const bool leaps = leaping < walking && !task.is_tallied();
  Offer offer{
      .plan = compiled->plan(), .overestimate = sweep_overestimate, .saves_progress = !leaps};
  offer.plan.why += leaps ? ", whose recurrence leaps to the end" : " and replayed";
  offer.plan.seconds += leaps ? leaping : walking;
  // Compiling a slice costs as much as sweeping some dozens.
  // On a long strip, merging states gains more than an estimate can foresee.
  if (compiled->plan().seconds > 0) offer.handicap = is_long(*slices) ? 0.3 : 100;
  offer.run = [=, modulus = task.modulus](Context& running) {
    const Automaton& automaton = compiled->automaton(running);
    running.restart_stage();  // the time that compiling took says nothing of the pace to come
    return leaps ? Counts(leap(automaton, steps, modulus, running))
                 : walk(automaton, steps, modulus, running);
  };
  return offer;
}

std::string_view needs(const Task& task) {
  const std::shared_ptr<const Slices> slices = task.instance->slices();
  const bool applies = slices && slices->has_short_strip() &&
                       slices->lengths_like(slices->length()).first <= slices->length();
  return applies ? "" : "a long, narrow rectangle or box with holes only near its ends";
}

double planning_seconds(const Task& task) {
  const std::shared_ptr<const Slices> slices = task.instance->slices();
  if (is_long(*slices)) return 1e-4 * (1 + static_cast<double>(slices->breadth()) / 8);
  if (task.limits_copies()) return HUGE_VAL;
  constexpr double slices_listed = 10;
  return cost::strip_planning +
         cost::frontier_planning * task.instance->cover_entries() *
             std::min(1.0, slices_listed / static_cast<double>(slices->length()));
}

}  // namespace
}  // namespace strip

const Method strip_method{.name = "strip",
                          .count = {strip::needs, strip::planning_seconds, strip::offer},
                          .terms = {needs_nothing, plans_at_once, strip::offer_terms},
                          .ways = Method::Ways::both};

}  // namespace tilecount
