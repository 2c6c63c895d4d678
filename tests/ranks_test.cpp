#include "support/ranks.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "checkpoint/resumable.hpp"
#include "methods/frontier/estimate.hpp"
#include "model/problem.hpp"
#include "runtime/fail.hpp"
#include "support/line_oracle.hpp"
#include "support/oracle.hpp"
#include "support/random_problem.hpp"

namespace tilecount::test {
namespace {

using Errors = std::vector<std::string>;

template <class Problem>
void expect_on_ranks(unsigned ranks, const Problem& problem, const Options& options,
                     const Integer& expected) {
  const Errors errors = on_ranks(ranks, [&](Team& team) {
    Options own = options;
    own.team = &team;
    EXPECT_EQ(count(problem, own).value, expected) << ranks << " ranks";
  });
  EXPECT_EQ(errors, Errors(ranks));
}

TEST(Ranks, EveryMethodAgreesWithBacktracking) {
  Random random(91);
  for (int round = 0; round < rounds(150); ++round) {
    const TilingProblem problem{random.tileable_board(random.between(2, 6), 6, 0.1)};
    SCOPED_TRACE(drawn(problem.board));
    const Integer expected = backtrack_count(problem);
    const auto method = random.pick<std::string>({"", "determinant", "profile", "frontier"});
    const auto ranks = static_cast<unsigned>(random.between(2, 5));
    const std::uint64_t modulus = random.modulus();
    expect_on_ranks(ranks, problem, {.method = method, .check = true}, expected);
    expect_on_ranks(ranks, problem, {.modulus = modulus, .method = method},
                    modulo(expected, modulus));
  }
}

TilingProblem with_a_wide_table(Random& random, bool is_symmetric) {
  Board board = Board::rectangle(21, random.between(21, 22));
  if (!is_symmetric) board.block({0, static_cast<std::int64_t>(random.between(0, 5))});
  return {board, parse_tiles("monomino,domino")};
}

TEST(Ranks, SplitADenseTable) {
  Random random(95);
  for (int round = 0; round < rounds(8); ++round) {
    TilingProblem problem = with_a_wide_table(random, round % 2 == 0);
    if (round % 4 == 3) problem.most = "domino";
    const Options options{.modulus = random.modulus(),
                          .method = "profile",
                          .threads = 1,
                          .order = random.pick<std::string>({"rows", "diagonals"})};
    const auto ranks = static_cast<unsigned>(random.between(2, 4));
    expect_on_ranks(ranks, problem, options, count(problem, options).value);
  }
}

TEST(Ranks, CountLinesAsOneDoes) {
  Random random(96);
  for (int round = 0; round < rounds(40); ++round) {
    TilingProblem problem{random.board({random.between(3, 7), random.between(3, 6)}, 0.03)};
    problem.lines = random_lines(problem.board, random);
    SCOPED_TRACE(with_its_lines(problem));
    expect_on_ranks(static_cast<unsigned>(random.between(2, 4)), problem,
                    {.method = random.pick<std::string>({"", "mates"}), .check = true},
                    count(problem).value);
  }
}

TEST(Ranks, CountClueGridsAsOneDoes) {
  Random random(93);
  for (int round = 0; round < rounds(100); ++round) {
    Filling picture(random.between(2, 8), std::string(random.between(2, 8), '.'));
    for (std::string& row : picture) {
      for (char& mark : row) mark = random.chance(0.3) ? '#' : '.';
    }
    const bool has_runs = random.chance(0.5);
    const FillingProblem problem{clues_of(picture, has_runs ? ClueType::runs : ClueType::sums)};
    const auto method = has_runs ? random.pick<std::string>({"", "search", "sweep"}) : "";
    expect_on_ranks(static_cast<unsigned>(random.between(2, 4)), problem,
                    {.method = method, .check = true}, count(problem).value);
  }
}

// OEIS A028420, A263425, A004003 and A182275.
TEST(Ranks, GivePublishedValues) {
  for (const unsigned ranks : {2U, 3U}) {
    expect_on_ranks(ranks, problem_of("12x12", "monomino,domino"), {.method = "profile"},
                    Integer("5270137993816086266962874395450234534887"));
    expect_on_ranks(ranks, problem_of("10x10", "monomino,domino"), {.method = "frontier"},
                    Integer("2172138783673094193937750015"));
    expect_on_ranks(ranks, problem_of("8x8", "tetrominoes"), {.threads = 2}, 19077209438);
    expect_on_ranks(ranks, problem_of("12x12"), {}, 53060477521960000);
    expect_on_ranks(ranks, problem_of("10x10", "rectangles"), {.check = true},
                    Integer("15657867573050419014814618149422562"));
  }
}

// A problem that the oracle can count ends within a trial, so this drives the shared sweep itself:
// some steps on one team, a save, and the rest on another.
Counts sweep_in_two_runs(const Task& task, Random& random) {
  const TemporaryFolder folder;
  Counts counts;
  const std::uint64_t steps = random.between(0, 6);
  for (const bool is_first : {true, false}) {
    const auto threads = static_cast<unsigned>(random.between(1, 3));
    const auto ranks = static_cast<unsigned>(random.between(1, 4));
    const Errors errors = on_ranks(ranks, [&](Team& team) {
      const Options options{.threads = threads, .checkpoint = folder.path(), .team = &team};
      Context context(options, Context::Call::long_running);
      Task own = task;
      own.order = "diagonals";
      const frontier::Forecast forecast = frontier::compare_routes(own, context).forecasts.front();
      with_checkpoint(
          context, [] { return Identity(); },
          [&] {
            frontier::StageSweep sweep(forecast.route(), task.modulus, Sweep::Purpose::count,
                                       context);
            Resumable resumable(context);
            sweep.resume(resumable);
            for (std::uint64_t i = 0; !sweep.is_done() && (!is_first || i < steps); ++i)
              sweep.step(0);
            if (!sweep.is_done()) return resumable.pause([&] { return sweep.save(resumable); });
            const Counts found = sweep.finish();
            if (team.rank() == 0) counts = found;
          });
    });
    EXPECT_EQ(errors, Errors(ranks));
  }
  return counts;
}

TEST(Ranks, ASavedSweepGoesOnWithAnyTeam) {
  Random random(92);
  int tileable = 0;
  for (int round = 0; round < rounds(250); ++round) {
    const TilingProblem problem = random_problem(random);
    const Integer size = count_with("frontier", problem);
    if (size == 0 || size > 20'000 || problem.board.area() == 0) continue;
    SCOPED_TRACE(described(problem));
    ++tileable;
    const Modulus modulus = random.chance(0.5) ? Modulus(random.modulus()) : Modulus();
    ASSERT_EQ(sweep_in_two_runs(task_of(problem, modulus), random).total(),
              reduced(Integer(backtrack_count(problem)), modulus));
  }
  EXPECT_GT(tileable, rounds(250) / 5);
}

TEST(Ranks, OnesFailureEndsAll) {
  const Errors errors = on_ranks(3, [](Team& team) {
    team.gather({});
    if (team.rank() == 1) past_limit("the second is out of luck");
    for (int round = 0; round < 5; ++round) team.gather({});
  });
  EXPECT_EQ(errors, Errors(3, "the second is out of luck"));
}

TEST(Ranks, DifferentProblemsAreRefused) {
  const Errors errors = on_ranks(
      2, [](Team& team) { count(problem_of(team.rank() == 0 ? "8x8" : "8x10"), {.team = &team}); });
  for (const std::string& error : errors) EXPECT_NE(error.find("different problems"), error.npos);
}

TEST(Ranks, DifferentMachinesMakeOnePlan) {
  const std::vector<Options> machines = every_machine();
  const auto ranks = static_cast<unsigned>(machines.size());
  const Errors errors = on_ranks(ranks, [&](Team& team) {
    Options options = machines[team.rank()];
    options.team = &team;
    options.memory = (std::uint64_t{50} << 20) * (team.rank() + 1);
    EXPECT_EQ(count(problem_of("10x10", "monomino,domino"), options).value,
              Integer("2172138783673094193937750015"));
    options.method = "determinant";
    EXPECT_EQ(count(problem_of("12x12"), options).value, 53060477521960000);
  });
  EXPECT_EQ(errors, Errors(ranks));
}

}  // namespace
}  // namespace tilecount::test
