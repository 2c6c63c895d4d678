// `--check`: the count is made again in a way that shares as little as it can with the first. Best
// is another method. Failing that, the same one comes at the board from the other side, modulo a
// number that the first did not use.

#include "plan/check.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "arith/primes.hpp"
#include "plan/saved_counts.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

// The methods take their primes from just below a power of two, so these are never among them.
constexpr std::uint64_t fresh_prime_limit = 1'234'567'890;

std::optional<Strategy> other_method(const Task& task, const FirstWay& first, Context& context) {
  const MethodFilter filter{.excluded = first.methods};
  try {
    Strategy second = plan_task(task, filter, context);
    const double allowance = std::max(3.0, 10 * first.seconds);
    if (second.is_affordable(context) && second.summary().seconds <= allowance) return second;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input && error.kind() != Error::Kind::limit) throw;
    context.poll();
  }
  return std::nullopt;
}

// A residue can only be checked modulo a multiple of its modulus. A fresh factor still changes
// every number on the way.
std::uint64_t fresh_modulus(Modulus modulus) {
  if (!modulus) return prime_below(fresh_prime_limit);
  const std::uint64_t room = std::min((std::uint64_t{1} << 63) / *modulus, fresh_prime_limit);
  return room < 3 ? *modulus : *modulus * prime_below(room);
}

// The planner would meet the same obstacle, so the methods are asked directly: those that do not
// take it for granted that there is none.
std::string check_none(const Task& task, const std::string& why, Context& context) {
  constexpr double most_seconds = 60;
  constexpr const char* out_of_reach = "the proof alone, as a recount is out of reach";
  if (task.instance->area == 0) return "the rule that a board with no cells holds no tile";
  const Task plain{task.instance, prime_below(fresh_prime_limit), task.keeps_best};
  const MethodFilter filter{.excluded = {"formula", "determinant", "search"}};
  std::optional<Offer> offer;
  try {
    offer = best_offer(&Method::count, plain, methods_for(&Method::count, plain, filter), context);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    context.poll();
  }
  if (!offer || !offer->run || !context.affords(offer->plan) ||
      offer->plan.seconds > most_seconds) {
    return out_of_reach;
  }
  std::string way = fmt::format("the {} method, modulo the fresh prime {}", offer->plan.method,
                                plain.modulus.value_or(0));
  offer->task_name = SavedTask(plain, context).name();
  context.begin_stage(offer->plan.method, 0, 1);
  Counts recount;
  try {
    const TimedTurn turn(
        context, context.ranks() == 1 && !context.has_folder() ? most_seconds / 20 : HUGE_VAL,
        [&](double, double left) { return left > most_seconds; });
    recount = run_and_keep(*offer, context);
  } catch (const TurnIsOver&) {
    return out_of_reach;
  }
  if (recount.is_zero()) return way;
  fault("--check failed: there should be no tiling, as {}, but {} gives {}; please report this",
        why, way, recount.total().get_str());
}

}  // namespace

std::string check_count(const Task& task, const Strategy& first, const Counts& counts,
                        Context& context) {
  if (!first.why_none.empty()) return check_none(task, first.why_none, context);
  if (first.offers().empty()) return "the rule that a board with no cells has one tiling";
  FirstWay way{{}, first.summary().method, first.summary().seconds};
  for (const Factor& factor : first.terms.front().factors)
    way.methods.insert(factor.offer.plan.method);
  return check_count(task, way, counts, context);
}

std::string check_count(const Task& task, const FirstWay& first, const Counts& counts,
                        Context& context) {
  Task again = task;
  again.order.clear();
  std::optional<Strategy> second = other_method(again, first, context);
  if (!second && !task.modulus) {
    again.modulus = fresh_modulus(task.modulus);
    second = other_method(again, first, context);
  }
  if (!second) {
    again.modulus = fresh_modulus(task.modulus);
    again.turned = true;
    second = plan_task(again, {}, context);
    if (!second->is_affordable(context) && task.modulus) {
      again.modulus = task.modulus;
      second = plan_task(again, {}, context);
    }
  }

  std::string way = second->offers().empty()
                        ? "a glance at the board"
                        : fmt::format("the {} method{}", second->summary().method,
                                      again.turned ? " on the turned board" : "");
  if (second->terms.size() > 1 && !again.turned)
    way += " (the symmetric tilings on the turned board)";
  if (again.modulus != task.modulus) {
    way += fmt::format(", modulo {} {}", task.modulus ? "the fresh multiple" : "the fresh prime",
                       again.modulus.value_or(0));
  }
  const Counts recounts = second->run(context);
  if (task.keeps_best && (counts.lowest != recounts.lowest || counts.end() != recounts.end()))
    fault("--check failed: the {} method and {} differ on the best; please report this", first.name,
          way);
  for (std::int64_t k = std::min(counts.lowest, recounts.lowest);
       k < std::max(counts.end(), recounts.end()); ++k) {
    const Integer expected = reduced(counts.at(k), again.modulus);
    const Integer found = reduced(recounts.at(k), task.modulus);
    if (found == expected) continue;
    fault("--check failed: the {} method gives {}, but {} gives {}; please report this", first.name,
          expected.get_str(), way, found.get_str());
  }
  return way;
}

}  // namespace tilecount
