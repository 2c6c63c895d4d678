#include "methods/strip/terms.hpp"

#include <algorithm>
#include <numeric>

#include "model/family.hpp"
#include "runtime/fail.hpp"

namespace tilecount {

std::optional<LongMember> LongMember::of(const Family& family, Modulus modulus) {
  if (!why_no_strip(family).empty()) return std::nullopt;
  const auto growing = std::ranges::find_if(family.sides, &Linear::slope);
  const auto axis = static_cast<std::size_t>(growing - family.sides.begin());
  Family stretched = family;
  stretched.sides[axis] = {0, std::int64_t{1} << 40};
  const Task task = task_of(stretched.member(0), modulus);
  const std::optional<Strip> strip = Strip::of(task.board);
  if (!strip || strip->axis() != axis || !strip::Model::suits(task, *strip)) return std::nullopt;
  // A shorter strip may lack a block, have other symmetries or, as one layer, be flat.
  std::uint64_t settled = axis == 2 ? 2 : 0;
  if (task.up_to_symmetry) settled = std::max(settled, strip->breadth() + 4 * strip->margin() + 1);
  return LongMember{task, *strip, *growing, std::max(settled, 2 * strip->margin())};
}

std::uint64_t LongMember::length_at(std::uint64_t n) const {
  return static_cast<std::uint64_t>(length.slope) * n + static_cast<std::uint64_t>(length.offset);
}

std::uint64_t LongMember::first_to_reach(std::uint64_t wanted) const {
  const Integer missing = to_integer(wanted) - static_cast<long>(length.offset);
  return missing <= 0 ? 0 : Integer((missing - 1) / static_cast<long>(length.slope) + 1).get_ui();
}

StripTerms::StripTerms(const LongMember& member, Context& context)
    : member_(member), context_(context), first_(member.first_to_reach(member.settled_length)) {
  Task task = member.task;
  const std::vector<Symmetry> group =
      task.up_to_symmetry ? task.symmetries() : std::vector<Symmetry>();
  division_ = {task.modulus, std::max<std::size_t>(group.size(), 1)};
  task.modulus = division_.term_modulus();
  task.up_to_symmetry = false;
  add_tracks(task, 1);
  for (const auto& [symmetry, size] : conjugacy_classes(group)) {
    task.fixed_by = symmetry;
    if (symmetry.turn != no_turn) add_tracks(task, size);
  }
}

// Lengths whose area is no multiple of all the tiles' have no tiling, and need no track.
void StripTerms::add_tracks(const Task& task, std::uint64_t weight) {
  const Strip& strip = member_.strip;
  const std::uint64_t step = strip::Model::lengths_like(task, strip, 0).step;
  const std::uint64_t divisor = std::max<std::uint64_t>(common_divisor_of_areas(*task.pieces), 1);
  const auto slope = static_cast<std::uint64_t>(member_.length.slope);
  const std::uint64_t start = member_.first_to_reach(2 * strip.margin());
  for (std::uint64_t n = start; n < start + step / std::gcd(step, slope); ++n) {
    const std::uint64_t length = member_.length_at(n);
    if (residue(strip.with_length(length).area(), divisor) != 0) continue;
    const strip::Lengths lengths = strip::Model::lengths_like(task, strip, length);
    first_ = std::max(first_, member_.first_to_reach(lengths.first));
    tracks_.push_back({weight, {strip::Model(task, strip, lengths, context_), context_}});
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
    const double length = last ? static_cast<double>(member_.length_at(*last))
                               : 64.0 * static_cast<double>(member_.length.slope);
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
    track.replay = std::make_unique<strip::Replay>(track.compiled.automaton(context_),
                                                   division_.term_modulus(), context_);
  }
  return *track.replay;
}

std::optional<std::uint64_t> StripTerms::steps_to(std::uint64_t n, const Track& track) const {
  const auto [first, step] = track.compiled.lengths();
  const std::uint64_t distance = member_.length_at(n) - first;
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

Integer StripTerms::at(std::uint64_t n) {
  while (step_towards(n)) {
  }
  Integer sum;
  for (const Track& track : tracks_) {
    if (steps_to(n, track)) sum += track.replay->count() * track.weight;
  }
  return division_.quotient(sum);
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

// A track gives every period-th term from the powers of one matrix, whose rank is at most its
// narrowest factor's rows; the other terms are 0.
std::uint64_t StripTerms::degree_bound() {
  std::uint64_t bound = first_;
  for (Track& track : tracks_) {
    const std::uint64_t step = track.compiled.lengths().step;
    const std::uint64_t period =
        step / std::gcd(step, static_cast<std::uint64_t>(member_.length.slope));
    bound += period * (track.compiled.automaton(context_).narrowest() + 1);
  }
  return bound;
}

// With one track, q can be a polynomial in that track's matrix, times a power of x.
std::optional<std::uint64_t> StripTerms::holds_from(const Coefficients& q) {
  if (tracks_.size() != 1 || division_.divisor != 1) return std::nullopt;
  strip::Compiled& compiled = tracks_.front().compiled;
  const std::uint64_t step = compiled.lengths().step;
  const auto slope = static_cast<std::uint64_t>(member_.length.slope);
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
                  member_.first_to_reach(compiled.lengths().first + step * strip::settling_steps));
}

}  // namespace tilecount
