// Long strips. model.cpp finds the stages that repeat, explorer.cpp compiles them into a sparse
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
        replay_(automaton, modulus, context) {}

  bool step() override {
    const std::uint64_t first = replay_.steps();
    const std::uint64_t end = std::min(steps_, first + 4096 / (automaton_.entries() + 1) + 1);
    while (replay_.steps() < end) replay_.step();
    context_.advance(share_of(end - first));
    return end < steps_;
  }
  [[nodiscard]] Packet layout() const override { return {{automaton_.signature()}}; }
  void save(PartWriter& part) override { replay_.save(part); }
  void load(PartReader& part) override {
    replay_.load(part);
    context_.skip(share_of(replay_.steps()));
  }
  [[nodiscard]] Integer count() const { return replay_.count(); }

 private:
  [[nodiscard]] double share_of(std::uint64_t steps) const {
    return static_cast<double>(steps) / (static_cast<double>(steps_) + 1);
  }

  const Automaton& automaton_;
  std::uint64_t steps_;
  Context& context_;
  Replay replay_;
};

Integer walk(const Automaton& automaton, std::uint64_t steps, Modulus modulus, Context& context) {
  Walk job(automaton, steps, modulus, context);
  run_job(job, context);
  return job.count();
}

std::optional<Offer> offer(const Task& task, Context& context) {
  const std::shared_ptr<const Slices> slices = task.instance->slices();
  const Lengths lengths = slices->lengths_like(slices->length());
  const auto compiled = std::make_shared<Compiled>(Model(task, lengths, context), context);
  const std::uint64_t steps = (slices->length() - lengths.first) / lengths.step;
  const double bits = task.modulus ? 64 : compiled->bits_per_step() * static_cast<double>(steps);
  // Slower growth may be polynomial; the leap finds that out as it goes.
  const bool is_exponential = compiled->bits_per_step() > 0.5 && !task.limits_copies();
  if (is_exponential) require_printable(bits);

  const double walking =
      compiled->seconds_to_step(static_cast<double>(steps), !task.modulus, context);
  const double size = compiled->order() * (is_exponential ? bits + 64 : 128);
  const double leaping =
      compiled->seconds_to_find_recurrence(!task.modulus || !is_prime(*task.modulus), context) +
      size * (task.modulus ? cost::modular_leap_bit * std::log2(static_cast<double>(steps) + 2)
                           : cost::exact_leap_bit + cost::exact_leap_product * compiled->order());
  const bool leaps = leaping < walking;
  Offer offer{
      .plan = compiled->plan(), .overestimate = sweep_overestimate, .saves_progress = !leaps};
  offer.plan.why += leaps ? ", whose recurrence leaps to the end" : " and replayed";
  offer.plan.seconds += std::min(walking, leaping);
  offer.run = [=, modulus = task.modulus](Context& running) {
    return Counts{(leaps ? leap : walk)(compiled->automaton(running), steps, modulus, running)};
  };
  return offer;
}

std::string_view needs(const Task& task) {
  const std::shared_ptr<const Slices> slices = task.instance->slices();
  const bool applies = slices && !task.by && slices->has_short_strip() &&
                       slices->lengths_like(slices->length()).first <= slices->length();
  return applies ? ""
                 : "a long, narrow rectangle or box with holes only near its ends, and no --by";
}

double planning_seconds(const Task& task) {
  const std::shared_ptr<const Slices> slices = task.instance->slices();
  const bool is_long = slices->length() / 4 >= std::max<std::uint64_t>(slices->breadth(), 10);
  return is_long ? 1e-4 : 1e3;
}

}  // namespace
}  // namespace strip

const Method strip_method{.name = "strip",
                          .count = {strip::needs, strip::planning_seconds, strip::offer},
                          .terms = {needs_nothing, plans_at_once, strip::offer_terms}};

}  // namespace tilecount
