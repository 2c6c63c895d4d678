// The terms of a series of strips. One automaton serves all lengths that differ by whole steps, so
// there is one for each class of lengths and, up to symmetry, for each term of Burnside's lemma.

#include "methods/strip/terms.hpp"

#include <algorithm>
#include <numeric>

#include "checkpoint/resumable.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

class AutomataJob final : public ResumableJob {
 public:
  AutomataJob(StripTerms& terms, Range range, const TermSweep::OnTerm& on_term)
      : terms_(terms), range_(range), on_term_(on_term) {}

  bool step() override {
    if (terms_.step_towards(range_.first)) return true;
    on_term_(range_.first, terms_.at(range_.first));
    return range_.first++ < range_.last;
  }
  [[nodiscard]] Packet layout() const override { return terms_.layout(); }
  void save(PartWriter& part) override { terms_.save(part); }
  void load(PartReader& part) override { terms_.load(part); }

 private:
  StripTerms& terms_;
  Range range_;  // of the terms still to come
  const TermSweep::OnTerm& on_term_;
};

}  // namespace

StripTerms::StripTerms(Task task, Context& context)
    : series_(task.series),
      context_(context),
      keeps_best_(task.keeps_best),
      first_(series_.first_to_reach(series_.settled_length)) {
  const FixedTilings fixed = task.up_to_symmetry ? task.instance->fixed_tilings() : FixedTilings();
  division_ = {task.modulus, fixed.group_order};
  task.modulus = division_.term_modulus();
  task.up_to_symmetry = false;
  add_tracks(task, 1);
  for (const auto& [quotient, size] : fixed.classes) add_tracks(task.on(quotient), size);
}

// Lengths whose area is no multiple of all the tiles' have no tiling, and need no track.
void StripTerms::add_tracks(const Task& task, std::uint64_t weight) {
  const std::shared_ptr<const Slices> slices = task.instance->slices();
  const std::uint64_t step = slices->lengths_like(0).step;
  const auto slope = static_cast<std::uint64_t>(series_.length.slope);
  const std::uint64_t start = series_.first_to_reach(2 * slices->margin());
  for (std::uint64_t n = start; n < start + step / std::gcd(step, slope); ++n) {
    const std::uint64_t length = series_.length_at(n);
    if (!slices->may_be_tiled(length)) continue;
    const Lengths lengths = slices->lengths_like(length);
    first_ = std::max(first_, series_.first_to_reach(lengths.first));
    tracks_.push_back({weight, n, {task, lengths, context_}});
  }
}

Plan StripTerms::plan(std::optional<std::uint64_t> last) const {
  Plan plan = tracks_.empty() ? Plan{.why = "the area rules out every long member"}
                              : tracks_.front().compiled.plan();
  plan.method = "strip";
  plan.seconds = plan.bytes = 0;
  const bool exact = !division_.term_modulus();
  for (const Track& track : tracks_) {
    const strip::Compiled& compiled = track.compiled;
    // A recurrence needs some dozens of terms at least, and a step may be far less than a term.
    const double length = last ? static_cast<double>(series_.length_at(*last))
                               : 64.0 * static_cast<double>(series_.length.slope);
    const double steps = length / static_cast<double>(compiled.lengths().step);
    plan.bytes += compiled.plan().bytes;
    plan.seconds += compiled.plan().seconds + compiled.seconds_to_step(steps, exact, context_);
    // The order is often far below the number of states, so allow for a tenth of the steps.
    if (!last) plan.seconds += compiled.seconds_to_find_recurrence(exact, context_) / 100;
  }
  return plan;
}

strip::Replay& StripTerms::replay_of(Track& track) {
  if (!track.replay) {
    track.replay =
        strip::Replay::of(track.compiled.automaton(context_), division_.term_modulus(), context_);
  }
  return *track.replay;
}

std::optional<std::uint64_t> StripTerms::steps_to(std::uint64_t n, const Track& track) const {
  const auto [first, step] = track.compiled.lengths();
  const std::uint64_t distance = series_.length_at(n) - first;
  return distance % step == 0 ? std::optional(distance / step) : std::nullopt;
}

bool StripTerms::step_towards(std::uint64_t n) {
  for (Track& track : tracks_) {
    const std::optional<std::uint64_t> steps = steps_to(n, track);
    if (!steps || replay_of(track).steps() == *steps) continue;
    if (track.replay->steps() > *steps) fault("a strip's sweep is past the term that is wanted");
    track.replay->step();
    return true;
  }
  return false;
}

Counts StripTerms::at(std::uint64_t n) {
  while (step_towards(n)) {
  }
  Counts sum;
  for (const Track& track : tracks_) {
    if (steps_to(n, track))
      sum.add(track.replay->counts(), {to_integer(track.weight)}, keeps_best_);
  }
  sum.divide(division_);
  return sum;
}

Packet StripTerms::layout() {
  Packet packet;
  for (Track& track : tracks_) packet.add(track.compiled.automaton(context_).signature());
  return packet;
}

void StripTerms::save(PartWriter& part) {
  for (Track& track : tracks_) replay_of(track).save(part);
}

void StripTerms::load(PartReader& part) {
  for (Track& track : tracks_) replay_of(track).load(part);
}

std::vector<StripTerms::Subsequence> StripTerms::subsequences() {
  std::vector<Subsequence> all;
  const auto slope = static_cast<std::uint64_t>(series_.length.slope);
  for (Track& track : tracks_) {
    const std::uint64_t step = track.compiled.lengths().step;
    const std::uint64_t period = step / std::gcd(step, slope);
    const std::uint64_t first = steps_to(track.term + first_ * period, track).value();
    all.push_back(
        {period, std::make_unique<strip::SpectralRadius>(track.compiled.automaton(context_), first,
                                                         slope * period / step, context_)});
  }
  return all;
}

// A track gives every period-th term from the powers of one matrix, whose rank is at most its
// narrowest factor's rows; the other terms are 0.
std::uint64_t StripTerms::degree_bound() {
  std::uint64_t bound = first_;
  for (Track& track : tracks_) {
    const std::uint64_t step = track.compiled.lengths().step;
    const std::uint64_t period =
        step / std::gcd(step, static_cast<std::uint64_t>(series_.length.slope));
    bound += period * (track.compiled.automaton(context_).narrowest() + 1);
  }
  return bound;
}

// With one track, q can be a polynomial in that track's matrix, times a power of x.
std::optional<std::uint64_t> StripTerms::holds_from(const Coefficients& q) {
  if (tracks_.size() != 1 || division_.divisor != 1) return std::nullopt;
  strip::Compiled& compiled = tracks_.front().compiled;
  const std::uint64_t step = compiled.lengths().step;
  const auto slope = static_cast<std::uint64_t>(series_.length.slope);
  const std::uint64_t period = step / std::gcd(step, slope);
  Coefficients sparse;
  for (std::size_t power = 0; power < q.size(); ++power) {
    if ((q.size() - 1 - power) % period == 0) {
      sparse.push_back(q[power]);
    } else if (q[power] != 0) {
      return std::nullopt;
    }
  }
  const strip::Automaton& automaton = compiled.automaton(context_);
  if (!strip::settles_to(sparse, automaton, slope * period / step, division_.modulus, context_)) {
    return std::nullopt;
  }
  return std::max(first_,
                  series_.first_to_reach(compiled.lengths().first + step * strip::settling_steps));
}

std::optional<Offer> strip::offer_terms(const Task& task, Context& context) {
  const Range range = task.series.range;
  const auto terms = std::make_shared<StripTerms>(task, context);
  const std::uint64_t first = std::max(range.first, terms->first());
  const auto run = [=, &context](std::uint64_t from, const TermSweep::OnTerm& on_term) {
    AutomataJob job(*terms, {from, range.last}, on_term);
    run_job(job, context);
  };
  return Offer{.plan = terms->plan(std::max(first, range.last)), .terms = {first, run}};
}

}  // namespace tilecount
