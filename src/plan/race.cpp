// Estimates of sparse sweeps and of searches can be wrong a thousandfold, so none is trusted. The
// best offer runs until its own progress shows that a rival would be quicker. Its estimate is then
// corrected, and the best runs next. Turns grow geometrically, so little time goes to the losers.
//
// Planning has its share too: a method is asked only if that takes a tenth of the best estimate.

#include "plan/race.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

constexpr double planning_share = 0.1;
constexpr double shortest_turn = 0.02;
constexpr double longest_first_planning = 2;

// A seed must give the same tilings everywhere, so their method may not depend on this machine's
// threads, memory or clock.
bool is_seeded(Question question) { return question == &Method::samples; }

// A checkpoint keeps one method's work, and ranks have no common clock.
bool can_race(const Context& context) { return context.ranks() == 1 && !context.has_folder(); }

// One that has run far past its estimate has misjudged its size, and so its progress too.
double likely_seconds_left(double spent, double left, double estimate) {
  constexpr double usual_overrun = 3;
  return left * std::pow(std::max(1.0, spent / (usual_overrun * estimate + 1e-3)), 1.5);
}

// A sweep's pace can say a thousand times too much as well, and a change throws its work away. So
// until its pace has settled it runs for half of its rival's time, which bounds the loss either
// way.
bool should_give_way(double spent, double left, double rival) {
  constexpr double lead_to_take_over = 1.3;
  constexpr double seconds_to_settle = 3;
  const double patience = std::min(rival / 2, seconds_to_settle + 0.1 * rival * rival / left);
  return left > lead_to_take_over * rival && spent > patience;
}

// The same, where the rivals have yet to be asked, which takes so long.
bool should_ask_others(double spent, double left, double planning) {
  return spent > planning / 2 &&
         left * planning_share * std::min(1.0, spent / planning / 2) > 2 * planning;
}

}  // namespace

Race::Race(Question question, const Task& task, const Methods& methods, Context& context)
    : question_(question), task_(task) {
  for (const Method* method : methods)
    unasked_.push_back({method, (method->*question).planning_seconds(task)});
  ask_methods(context);
  if (entries_.empty() && first_refusal_) std::rethrow_exception(first_refusal_);
  if (entries_.empty()) return;
  favourite_ = entries_.front().offer;
  std::vector<std::string> rivals;
  for (const Entry& rival : std::span(entries_).subspan(1)) {
    const Plan& plan = rival.offer.plan;
    rivals.push_back(fmt::format("{} would take {}", plan.method, format_seconds(plan.seconds)));
  }
  if (!rivals.empty()) favourite_.plan.why += fmt::format(" ({})", fmt::join(rivals, "; "));
}

bool Race::is_affordable(const Offer& offer, const Context& context) const {
  if (!offer.why_none.empty()) return true;
  const bool can_run = question_ == &Method::count ? bool{offer.run}
                                                   : question_ != &Method::terms || offer.terms.run;
  return can_run && context.affords(offer.plan, offer.overestimate);
}

void Race::sort_entries(const Context& context) {
  std::ranges::stable_sort(entries_, {}, [&](const Entry& entry) {
    return std::pair(!is_seeded(question_) && !is_affordable(entry.offer, context), entry.seconds);
  });
}

void Race::ask_methods(Context& context, double stake) {
  for (auto next = unasked_.begin(); next != unasked_.end();) {
    const Entry* best = entries_.empty() ? nullptr : &entries_.front();
    if (best != nullptr && best->offer.is_final) return;
    const bool counts =
        best != nullptr && (is_seeded(question_) || context.affords(best->offer.plan));
    const double time_to_beat = counts ? best->seconds / best->offer.handicap : HUGE_VAL;
    double allowance = planning_share * std::max(time_to_beat, stake);
    // The leader may be far quicker than it says, so it gets a turn before any long planning.
    if (counts && stake == 0 && question_ == &Method::count && can_race(context) &&
        !best->offer.has_sound_estimate) {
      allowance = std::min(allowance, longest_first_planning);
    }
    const bool is_worth_it = best == nullptr || (next->planning_seconds <= allowance &&
                                                 std::isfinite(next->planning_seconds));
    next = is_worth_it && ask(*next, time_to_beat, context) ? unasked_.erase(next) : next + 1;
  }
}

// False if its planning was cut short.
bool Race::ask(Unasked& unasked, double time_to_beat, Context& context) {
  const bool may_hurry = !is_seeded(question_);
  // A run that resumes from a checkpoint must come to the same order of its sweep.
  if (may_hurry && (!context.has_folder() || task_.instance->is_on_a_grid()))
    task_.time_to_beat = time_to_beat;
  std::optional<Offer> offer;
  try {
    const Skill& skill = unasked.method->*question_;
    const double allowance =
        shortest_turn + planning_share / 2 * time_to_beat + 4 * skill.planning_seconds(task_);
    const TimedTurn turn(context, may_hurry && context.ranks() == 1 ? allowance : HUGE_VAL);
    offer = skill.offer(task_, context);
  } catch (const TurnIsOver& over) {
    unasked.planning_seconds = 4 * over.seconds_spent;
    return false;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit || is_seeded(question_)) throw;
    context.poll();  // the limit may have been that of time
    if (!first_refusal_) first_refusal_ = std::current_exception();
  }
  if (!offer) return true;
  offer->plan.method = unasked.method->name;
  offer->is_final = offer->is_final || !offer->why_none.empty();
  if (offer->is_final) entries_.clear();
  const double seconds = offer->handicap * offer->plan.seconds;
  entries_.push_back({std::move(*offer), seconds});
  sort_entries(context);
  return true;
}

// A sound estimate is off only by the machine's speed, and so are those that were never put to the
// test.
Race::Rivals Race::rivals_of(const Offer& leader, const Context& context) const {
  Rivals rivals;
  if (is_seeded(question_) || leader.is_final || !can_race(context)) return rivals;
  for (const Entry& rival : std::span(entries_).subspan(1)) {
    if (is_affordable(rival.offer, context) && (rival.has_run || !leader.has_sound_estimate))
      rivals.seconds = std::min(rivals.seconds, rival.seconds);
  }
  for (const Unasked& each : leader.has_sound_estimate ? std::vector<Unasked>() : unasked_)
    rivals.planning_seconds = std::min(rivals.planning_seconds, each.planning_seconds);
  return rivals;
}

// Throws the error again unless a rival is within reach. A refusal is better than a wait of days.
void Race::give_way(const std::exception_ptr& refusal, Context& context) {
  const Entry loser = std::move(entries_.front());
  entries_.erase(entries_.begin());
  const auto is_out_of_reach = [&](const Entry& rival) {
    return rival.seconds > std::max(60.0, 100 * loser.seconds) ||
           !is_affordable(rival.offer, context);
  };
  do {
    std::erase_if(entries_, is_out_of_reach);
    ask_methods(context);
  } while (std::ranges::any_of(entries_, is_out_of_reach));
  if (entries_.empty()) std::rethrow_exception(refusal);
  context.notify(
      fmt::format("the {} method is past a limit here, so {} takes over{}", loser.offer.plan.method,
                  entries_.front().offer.plan.method,
                  is_seeded(question_) ? ", and draws other ways for the same seed" : ""));
}

Offer Race::run(const std::function<void(const Offer&)>& carry_out, Context& context) {
  while (true) {
    Entry& leader = entries_.front();
    context.restart_stage(leader.offer.plan.method);
    try {
      const Rivals rivals = rivals_of(leader.offer, context);
      const auto is_over = [&](double spent, double shown) {
        const double left = likely_seconds_left(spent, shown, leader.seconds);
        return should_give_way(spent, left, rivals.seconds) ||
               should_ask_others(spent, left, rivals.planning_seconds);
      };
      const bool is_alone = !std::isfinite(std::min(rivals.seconds, rivals.planning_seconds));
      const std::exception_ptr refusal = context.refusal_of([&] {
        const TimedTurn turn(context, is_alone ? HUGE_VAL : shortest_turn, is_over);
        carry_out(leader.offer);
      });
      if (!refusal) return leader.offer;
      give_way(refusal, context);
    } catch (const TurnIsOver& over) {
      const double spent = over.seconds_spent;
      const double whole = spent + likely_seconds_left(spent, over.seconds_left, leader.seconds);
      // It always grows, but not by so much that a slow start ends its chances.
      leader.seconds = std::max(1.5 * leader.seconds, std::clamp(whole, 3 * spent, 6 * spent));
      leader.has_run = true;
      sort_entries(context);
      ask_methods(context, whole);
    }
  }
}

std::optional<Offer> best_offer(Question question, const Task& task, const Methods& methods,
                                Context& context) {
  const Race race(question, task, methods, context);
  return race.favourite() != nullptr ? std::optional(*race.favourite()) : std::nullopt;
}

}  // namespace tilecount
