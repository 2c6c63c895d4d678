#include <gtest/gtest.h>

#include <cmath>

#include "arith/integers.hpp"
#include "support/random_problem.hpp"

namespace tilecount::test {
namespace {

Fraction sum_in(const Count& count) { return fraction(count.value, count.denominator); }

Family weighted_strip(Random& random, bool may_be_negative) {
  Family family = parse_family(random.pick<std::string>({"2xN", "3xN", "Nx2", "2x2N", "Nx3",
                                                         "1x(3N+1)", "(2N+1)x2", "1x2xN"}),
                               random.pick<std::string>({"domino", "domino,monomino", "L3,domino",
                                                         "2x2", "domino,monomino:0-2", "I3,L3"}),
                               {});
  TilingProblem& base = family.base;
  base.gaps = random.chance(0.3);
  base.board = family.member(6).board;
  add_random_weights(base, random, may_be_negative);
  base.board = Board();
  if (std::ranges::count(base.period, 0) > 0) base.placement_weights.clear();
  for (TileWeight& each : base.tile_weights)
    each.weight = abs(each.weight) > 2'000'000 ? Fraction(3, 13) : each.weight;
  if (family.sides.size() == 2 && family.sides[0].offset + family.sides[1].offset < 3 &&
      random.chance(0.2))
    base.board.set_wrap(random.pick<Wrap>({Wrap::cylinder, Wrap::torus, Wrap::moebius}));
  if (random.chance(0.2)) family.blocks = {{{{0, random.chance(0.5) ? 1 : -1}, {0, -1}, {0, 1}}}};
  base.up_to_symmetry = base.placement_weights.empty() && random.chance(0.25);
  return family;
}

std::string described_strip(const Family& family) { return described(family.member(3)); }

TEST(WeightedStrips, TermsOfOneSweepEqualTheirMembersCounts) {
  Random random(171);
  for (int round = 0; round < rounds(120) && !HasFailure(); ++round) {
    Family family = weighted_strip(random, true);
    const std::string name = random_name(family.base, random);
    if (round % 3 == 1) (random.chance(0.5) ? family.base.most : family.base.fewest) = name;
    SCOPED_TRACE(described_strip(family) + ", name " + name);
    const Modulus modulus = random.pick<Modulus>({{}, {}, 1'000'000'007, 12, (1ULL << 61) - 1});
    const Options swept{.modulus = modulus,
                        .method = round % 6 == 0 && family.base.tiles.back().copies == Copies{}
                                      ? "profile"
                                      : "strip"};
    const Options alone{.modulus = modulus, .method = "frontier"};
    const Range range{random.between(0, 3), 18};
    const auto compare = [&](std::uint64_t n, const Count& term) {
      if (n > 4 && n < 16) return;
      const Count expected = count(family.member(n), alone);
      EXPECT_EQ(std::pair(term.best, sum_in(term)), std::pair(expected.best, sum_in(expected)))
          << n;
    };
    const auto compare_by = [&](std::uint64_t n, const CountsByCopies& term) {
      if (n > 4 && n < 17) return;
      const CountsByCopies expected = count_by(family.member(n), name, alone);
      EXPECT_EQ(std::tie(term.values, term.denominator),
                std::tie(expected.values, expected.denominator))
          << n;
    };
    round % 3 == 2 ? sequence_by(family, name, range, compare_by, swept)
                   : sequence(family, range, compare, swept);
  }
}

TEST(WeightedStrips, RecurrencesGiveLaterAndFarTerms) {
  Random random(172);
  for (int round = 0; round < rounds(50) && !HasFailure(); ++round) {
    const Family family = weighted_strip(random, true);
    if (family.base.board.wrap() != Wrap::none) continue;
    SCOPED_TRACE(described_strip(family));
    const Recurrence found = recurrence_from(family, random.between(0, 2));
    auto [signature, terms, numerator, denominator] = found.as_fractions();
    terms.insert(terms.begin(), found.first, 0);
    ASSERT_EQ(terms.size(), found.from);
    while (terms.size() < 2 * found.from + 5) {
      Fraction next;
      for (std::size_t i = 0; i < signature.size(); ++i)
        next += signature[i] * terms[terms.size() - 1 - i];
      terms.push_back(next);
    }
    for (std::size_t n = 0; n < terms.size(); ++n) {
      Fraction coefficient;
      for (std::size_t i = 0; i <= n && i < denominator.size(); ++i)
        coefficient += denominator[i] * terms[n - i];
      EXPECT_EQ(coefficient, n < numerator.size() ? numerator[n] : 0);
    }
    const std::uint64_t n = std::min<std::size_t>(terms.size() - 1, 60);
    EXPECT_EQ(terms[n], sum_in(count(family.member(n), {.method = "frontier"})));
    const Options modular{.modulus = random.pick<std::uint64_t>({1'000'000'007, 1000})};
    const Integer expected =
        count(family.member(300), {.modulus = modular.modulus, .method = "frontier"}).value;
    EXPECT_EQ(count_member(family, 300, modular).value, expected);
    EXPECT_EQ(count(family.member(1'000'000'000'001), modular).value,
              count_member(family, Integer("1000000000001"), modular).value);
  }
}

TEST(WeightedStrips, ALengthMayHaveManyDigits) {
  // Project Euler 324 gives this value for 10^6; the last digits of Fibonacci numbers repeat
  // after 60.
  EXPECT_EQ(count_member(parse_family("3x3xN"), 1'000'000, {.modulus = 100'000'007}).value,
            30808124);
  EXPECT_EQ(count_member(parse_family("2xN"), 60 * power(10, 5000, {}) + 10, {.modulus = 10}).value,
            89 % 10);
}

double logarithm_of(const Integer& number) {
  long exponent = 0;
  return std::log(mpz_get_d_2exp(&exponent, number.get_mpz_t())) +
         static_cast<double>(exponent) * std::log(2);
}

// Twelve is a multiple of each period here. Limits and ties make a power of N, which fades slowly.
TEST(Growth, IsThatOfLateTerms) {
  Random random(173);
  int growing = 0;
  for (int round = 0; round < rounds(60) && !HasFailure(); ++round) {
    Family family = weighted_strip(random, false);
    SCOPED_TRACE(described_strip(family));
    const Growth found = growth(family, 6);
    family.base.up_to_symmetry = false;
    std::array<double, 2> highest{-HUGE_VAL, -HUGE_VAL};
    constexpr std::uint64_t half = 180;
    const auto take = [&](std::uint64_t n, const Count& term) {
      if (n % half < 12 && term.value != 0)
        highest[n / half - 1] = std::max(highest[n / half - 1],
                                         logarithm_of(term.value) - logarithm_of(term.denominator));
    };
    sequence(family, {half, 2 * half + 11}, take);
    if (highest[1] == -HUGE_VAL) {
      EXPECT_EQ(found.value, "-inf");
      continue;
    }
    ++growing;
    const double cells =
        Integer(family.member(2 * half).board.area() - family.member(half).board.area()).get_d();
    EXPECT_NEAR(std::stod(found.value), (highest[1] - highest[0]) / cells, 3 / cells);
    EXPECT_NEAR(std::log(std::stod(found.factor)), std::stod(found.lower) * cells / half, 1e-5);
  }
  EXPECT_GT(growing, rounds(60) / 3);
}

TEST(Growth, HasThePublishedDigits) {
  EXPECT_EQ(growth(parse_family("2xN"), 40).value,
            "0.2406059125298017237488794567121842115676");  // half of OEIS A002390
  EXPECT_EQ(growth(parse_family("1xN"), 3).value, "0.000");
  EXPECT_EQ(growth(parse_family("3x(2N+1)")).value, "-inf");
  // With one monomino, only odd lengths of a 1xN strip have tilings, and the area does not show it.
  EXPECT_EQ(growth(parse_family("1x2N", "domino,monomino:1")).value, "-inf");
  EXPECT_EQ(growth(parse_family("1x(2N+1)", "domino,monomino:1")).value, "0.0000000000");
}

TEST(Tables, EqualTheirMembersCountsInBothOrders) {
  Random random(174);
  for (int round = 0; round < rounds(60) && !HasFailure(); ++round) {
    TableFamily table = parse_table(
        random.pick<std::string>({"NxK", "KxN", "NxK", "Nx(K+1)", "Nx2xK"}),
        random.pick<std::string>({"domino", "1x2,2x1,monomino", "1x2,monomino", "L3,monomino:0-K"}),
        std::vector<std::string>());
    TilingProblem& base = table.in_n.base;
    base.moves = base.tiles.size() == 1 ? Moves::free : Moves::fixed;
    add_random_weights(base, random, true);
    if (table.in_n.sides.size() == 2)
      base.board.set_wrap(random.pick<Wrap>({Wrap::none, Wrap::none, Wrap::cylinder, Wrap::torus}));
    if (random.chance(0.2)) base.most = random_name(base, random);
    base.up_to_symmetry = random.chance(0.2);
    table.in_k.base = base;
    const Range range{random.between(0, 1), 4};
    const TableOrder order = random.chance(0.5) ? TableOrder::rows : TableOrder::antidiagonals;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> places;
    sequence_table(table, range, order, [&](std::uint64_t n, std::uint64_t k, const Count& entry) {
      places.emplace_back(order == TableOrder::rows ? n : n + k, order == TableOrder::rows ? k : n);
      const Count expected = count(table.row(n).member(k), {.method = "frontier"});
      EXPECT_EQ(std::pair(entry.best, sum_in(entry)), std::pair(expected.best, sum_in(expected)))
          << described(table.row(n).member(k));
    });
    const std::size_t side = range.last - range.first + 1;
    EXPECT_EQ(places.size(), order == TableOrder::rows ? side * side : side * (side + 1) / 2);
    EXPECT_EQ(std::ranges::adjacent_find(places, std::greater_equal()), places.end());
  }
}

}  // namespace
}  // namespace tilecount::test
