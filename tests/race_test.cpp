#include "plan/race.hpp"

#include <gtest/gtest.h>

#include "model/problem.hpp"
#include "runtime/fail.hpp"
#include "support/helpers.hpp"

namespace tilecount::test {
namespace {

// It never ends, and its progress shows that.
Counts crawl(Context& context) {
  while (true) context.advance(1e-15);
}
Counts overflow(Context&) { throw OutOfMemory("too little memory"); }
Counts succeed(Context&) { return Counts(1); }

template <int Milliseconds, Counts (*Run)(Context&)>
std::optional<Offer> offer_of(const Task&, Context&) {
  return Offer{{.seconds = 1e-3 * Milliseconds}, Run};
}
std::optional<Offer> plan_for_ever(const Task&, Context& context) {
  while (true) context.poll();
}
double plans_slowly(const Task&) { return 0.01; }

const Method liar{"liar", {needs_nothing, plans_at_once, offer_of<1, crawl>}};
const Method hog{"hog", {needs_nothing, plans_at_once, offer_of<2, overflow>}};
const Method steady{"steady", {needs_nothing, plans_at_once, offer_of<50, succeed>}};
const Method late{"late", {needs_nothing, plans_slowly, offer_of<50, succeed>}};
const Method glacial{"glacial", {needs_nothing, plans_at_once, offer_of<1'000'000'000, succeed>}};
const Method dreamer{"dreamer", {needs_nothing, plans_at_once, plan_for_ever}};

std::string winner_of(const Methods& methods) {
  const Options options{.time_limit = 100'000};
  Context context(options);
  const Task task = task_of(problem_of("2x2"), {});
  Race race(&Method::count, task, methods, context);
  return race.run([&](const Offer& offer) { offer.run(context); }, context).plan.method;
}

TEST(Race, AnOfferThatIsFarTooLowLosesItsTurn) { EXPECT_EQ(winner_of({&liar, &steady}), "steady"); }

TEST(Race, AMethodIsAskedOnceItsPlanningIsWorthIt) { EXPECT_EQ(winner_of({&liar, &late}), "late"); }

TEST(Race, PlanningIsCutShort) { EXPECT_EQ(winner_of({&steady, &dreamer}), "steady"); }

TEST(Race, ARivalTakesOverPastTheMemoryLimitIfItIsWithinReach) {
  EXPECT_EQ(winner_of({&liar, &hog, &steady}), "steady");
  EXPECT_ERROR(limit, winner_of({&hog, &glacial}), "too little memory");
}

TEST(Race, ARefusalNamesWhatIsReallyInTheWay) {
  for (const char* board : {"30000x30000", "aztec:30000"}) {
    EXPECT_ERROR(limit, count(problem_of(board)), "digits");
    EXPECT_EQ(explain(problem_of(board)).method, "formula");
  }
}

TEST(Race, ALongStripIsSampledByTheDenseSweep) {
  TilingProblem strip = problem_of("6x20000");
  strip.board.block({0, 0}).block({0, 1});
  EXPECT_EQ(explain_sample(strip).method, "profile");
}

}  // namespace
}  // namespace tilecount::test
