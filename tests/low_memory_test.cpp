#include <gtest/gtest.h>

#include "arith/integers.hpp"
#include "arith/remainders.hpp"
#include "support/helpers.hpp"
#include "support/ranks.hpp"

namespace tilecount::test {
namespace {

constexpr std::uint64_t megabyte = 1 << 20;

TEST(LowMemory, TheDenseSweepSpillsItsTable) {
  Random random(111);
  for (int round = 0; round < rounds(8); ++round) {
    const TilingProblem problem{random.tileable_board(22, 22, 0.01 * (round % 2))};
    const std::uint64_t modulus = round % 4 < 2 ? 1'000'000'007 : (std::uint64_t{1} << 61) - 1;
    Options options = random.pick(every_machine({.modulus = modulus, .method = "profile"}));
    options.memory = random.between(2, 3) * megabyte;
    options.order = random.pick<std::string>({"rows", "diagonals"});
    EXPECT_ERROR(limit, count(problem, options), "--checkpoint DIR");
    const TemporaryFolder folder;
    options.checkpoint = folder.path();
    if (round % 3 == 0) options.checkpoint_interval = 0.02;
    EXPECT_EQ(count(problem, options).value,
              count_with("determinant", problem, {.modulus = modulus}));
  }
}

TEST(LowMemory, TheDenseSweepHalvesItsEntries) {
  Random random(114);
  for (int round = 0; round < rounds(12); ++round) {
    TilingProblem problem{random.tileable_board(20, 20, 0.01 * (round % 2))};
    if (round % 4 > 1) problem.tile_weights = {{"domino", -3}};
    Options options = random.pick(every_machine({.method = "profile"}));
    if (round % 3 != 0) options.modulus = random.pick<std::uint64_t>({2, 10'007, 32'767, 32'768});
    options.order = random.pick<std::string>({"rows", "diagonals"});
    const Integer expected = count(problem, {.modulus = options.modulus}).value;
    options.threads = 1;
    options.memory = static_cast<std::uint64_t>(0.9 * explain(problem, options).bytes);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "16 bits", explain(problem, options).why);
    EXPECT_EQ(count(problem, options).value, expected);
  }
}

TEST(LowMemory, LinesSpillTheirStates) {
  TilingProblem problem = problem_of("6x7");
  problem.board.set_wrap(Wrap::torus);
  problem.lines = {Lines::Kind::cycle};
  Options options{.modulus = 1'000'000'007, .method = "mates", .memory = 2 * megabyte};
  EXPECT_ERROR(limit, count(problem, options), "--checkpoint DIR");
  const TemporaryFolder folder;
  options.checkpoint = folder.path();
  EXPECT_EQ(count(problem, options).value,
            count_with("mates", problem, {.modulus = options.modulus}));
}

// OEIS A263425.
TEST(LowMemory, TheFrontierSweepSpillsItsStates) {
  const TilingProblem problem = problem_of("10x10", "tetrominoes");
  Options options{.method = "frontier", .memory = 12 * megabyte};
  EXPECT_ERROR(limit, count(problem, options), "--checkpoint DIR");
  for (const unsigned ranks : {1U, 2U}) {
    const TemporaryFolder folder;
    options.checkpoint = folder.path();
    options.checkpoint_interval = 0.1;
    const std::vector<std::string> errors = on_ranks(ranks, [&](Team& team) {
      Options own = options;
      own.team = &team;
      EXPECT_EQ(count(problem, own).value, 72713560548906621);
    });
    EXPECT_EQ(errors, std::vector<std::string>(ranks));
  }
}

// OEIS A233320.
TEST(LowMemory, RememberedMovesGiveWayToTheStates) {
  const TemporaryFolder folder;
  const Options options{.method = "frontier", .memory = megabyte, .checkpoint = folder.path()};
  EXPECT_EQ(count(problem_of("12x12", "trominoes"), options).value,
            Integer("17735061025562799941630"));
}

// In these a stage sees nearly all of the key, so most states fall in one bucket.
TEST(LowMemory, TheFrontierSweepSpillsTheMovesOfOneStep) {
  const std::vector<TilingProblem> problems{
      problem_of("5x12", "pentominoes:1"), problem_of("3x3x4", "tetracubes"),
      problem_of("6x6", "hexominoes"), problem_of("3x3x7", "domino,L3")};
  for (const TilingProblem& problem : std::span(problems).first(rounds(10) < 10 ? 2 : 4)) {
    const Integer expected = count(problem).value;
    for (const unsigned ranks : {1U, 3U}) {
      const TemporaryFolder folder;
      const std::vector<std::string> errors = on_ranks(ranks, [&](Team& team) {
        const Options options{.method = "frontier",
                              .memory = 4 * megabyte,
                              .checkpoint = folder.path(),
                              .team = &team};
        EXPECT_EQ(count(problem, options).value, expected);
      });
      EXPECT_EQ(errors, std::vector<std::string>(ranks));
    }
  }
}

TEST(LowMemory, ClueGridsSpillTheirStates) {
  const auto expect_to_spill = [](const FillingProblem& problem, const std::string& method) {
    Options options{.method = method, .memory = 3 * megabyte};
    EXPECT_ERROR(limit, count(problem, options), "memory limit");
    const TemporaryFolder folder;
    options.checkpoint = folder.path();
    EXPECT_EQ(count(problem, options).value, count(problem).value);
  };
  const std::vector<std::vector<std::uint64_t>> pairs(10, {1, 1});
  expect_to_spill({RunClues{pairs, pairs}}, "sweep");
  expect_to_spill(equal_sums(16, 8), "sums");
}

TEST(LowMemory, LongCountsGiveWayToOneResidueAtATime) {
  for (unsigned ranks = 1; ranks <= (rounds(10) < 10 ? 1 : 2); ++ranks) {
    const TilingProblem problem = problem_of(ranks == 1 ? "15x24" : "15x36", "monomino,domino");
    const Integer expected = count_with("profile", problem);
    const std::vector<std::string> errors = on_ranks(ranks, [&](Team& team) {
      std::string told;
      Options options{.method = "frontier", .memory = megabyte * (2 + ranks) / 2, .team = &team};
      options.on_notice = [&](std::string_view notice) { told = notice; };
      EXPECT_EQ(count(problem, options).value, expected);
      EXPECT_PRED_FORMAT2(testing::IsSubstring, "one prime at a time", told);
    });
    EXPECT_EQ(errors, std::vector<std::string>(ranks));
  }
}

TEST(SparePrime, CatchesAWrongResidueOrBound) {
  Random random(112);
  const Options options;
  Context context(options);
  for (int round = 0; round < rounds(200); ++round) {
    const std::uint64_t bits = random.between(1, 3000);
    const Integer number = (Integer(1) << bits) - to_integer(random.between(1, 2));
    const auto primes =
        primes_and_spare(static_cast<double>(bits), random.pick<int>({31, 50, 63}), context);
    const auto residues_of = [&](const Integer& value) {
      std::vector<std::uint64_t> residues(primes.size());
      for (std::size_t i = 0; i < primes.size(); ++i)
        residues[i] = modulo(value, primes[i]).get_ui();
      return residues;
    };
    std::vector<std::uint64_t> residues = residues_of(number);
    ASSERT_EQ(verified_remainder(residues, primes, context), number);
    const std::size_t wrong = random.between(0, primes.size() - 1);
    residues[wrong] = (residues[wrong] + random.between(1, 1000)) % primes[wrong];
    EXPECT_ERROR(fault, verified_remainder(residues, primes, context), "spare prime");
    const Integer too_large = (number + 1) * 1'000'003 * Integer("123456789012345678901234567");
    EXPECT_ERROR(fault, verified_remainder(residues_of(too_large), primes, context), "spare prime");
  }
}

}  // namespace
}  // namespace tilecount::test
