#include <gtest/gtest.h>

#include <algorithm>

#include "support/random_problem.hpp"

namespace tilecount::test {
namespace {

std::vector<Integer> terms_of(const Family& family, Range range, const Options& options = {}) {
  std::vector<Integer> terms;
  const auto collect = [&](std::uint64_t n, const Count& term) {
    EXPECT_EQ(n, range.first + terms.size());
    terms.push_back(term.value);
  };
  sequence(family, range, collect, options);
  return terms;
}

// The rules of a random problem on a narrow strip, along any axis, perhaps with blocks at its ends.
Family random_strips(Random& random) {
  Family family{random_problem(random)};
  const bool flat = family.base.board.is_flat();
  const auto width = static_cast<std::int64_t>(random.between(1, flat ? 3 : 2));
  family.sides = {{0, width}, {0, width}};
  if (!flat) family.sides.push_back({0, random.pick<std::int64_t>({2, 2, 1})});
  const std::size_t axis = random.between(0, family.sides.size() - 1);
  family.sides[axis] = random.pick<Linear>({{1, 0}, {1, 0}, {2, 0}, {2, 1}, {3, 2}});
  if (!flat && axis != 2) family.sides[2].offset = 2;
  if (family.base.board.wrap() != Wrap::none && !flat) family.sides[axis == 0 ? 1 : 0].offset = 1;
  family.base.up_to_symmetry = random.chance(0.4);
  while (random.chance(0.25)) {
    std::array<Linear, 3> block{{{0, 1}, {0, 1}, {0, 1}}};
    block[axis].offset = random.pick<std::int64_t>({1, 2, -1, -2});
    family.blocks.push_back(block);
    block[axis].offset *= -1;
    if (random.chance(0.5)) family.blocks.push_back(block);
  }
  return family;
}

bool is_quick(const Family& family) {
  return explain_recurrence(family).bytes < 2e4 && explain(family.member(12)).seconds < 0.01;
}

std::vector<Integer> expansion(const Recurrence& found, std::size_t count) {
  std::vector<Integer> series = found.numerator;
  series.resize(count);
  for (std::size_t n = 0; n < count; ++n) {
    for (std::size_t k = 1; k < std::min(found.denominator.size(), n + 1); ++k) {
      series[n] -= found.denominator[k] * series[n - k];
    }
    if (found.modulus) mpz_fdiv_r_ui(series[n].get_mpz_t(), series[n].get_mpz_t(), *found.modulus);
  }
  return series;
}

TEST(Strips, SequencesAndRecurrencesAgreeWithOneCountAtATime) {
  Random random(5);
  int endless = 0;
  const int cases = rounds(250);
  for (int round = 0; round < cases; ++round) {
    const Family family = random_strips(random);
    SCOPED_TRACE("round " + std::to_string(round) + ": " + described(family.member(4)));
    if (!is_quick(family)) continue;
    constexpr std::uint64_t last = 70;
    const std::vector<Integer> terms = terms_of(family, {0, last}, {.method = "strip"});
    for (const std::uint64_t n : {random.between(0, 4), random.between(5, 30), last - 1, last}) {
      ASSERT_EQ(terms[n], count_with("frontier", family.member(n))) << "N = " << n;
    }
    endless += terms[last] + terms[last - 1] > 0 ? 1 : 0;

    const Recurrence found = recurrence(family);
    const std::size_t far = 2 * found.from + 200;
    const std::vector<Integer> series = expansion(found, far + 1);
    ASSERT_TRUE(std::equal(terms.begin(), terms.end(), series.begin()));
    const std::uint64_t modulus = random.modulus();
    ASSERT_EQ(count_with("strip", family.member(far)), series[far]);
    ASSERT_EQ(count_with("strip", family.member(far), {.modulus = modulus}),
              modulo(series[far], modulus));

    const auto prime = random.pick<std::uint64_t>({2, 3, 5, 1'000'000'007, (1ULL << 63) - 25});
    const Recurrence modular = recurrence(family, {.modulus = prime});
    ASSERT_LE(modular.from, found.from);
    ASSERT_EQ(expansion(modular, far + 1).back(), modulo(series[far], prime));
  }
  EXPECT_GT(endless, cases / 8);
}

TEST(Strips, TheDenseSweepGivesEveryLength) {
  Random random(6);
  for (const Family& family :
       {parse_family("9xN", "monomino,domino"),
        parse_family("(2N+1)x5", "L3,domino", {"2,3", "1,1"}), parse_family("2x3xN", "domino")}) {
    const std::vector<Integer> expected = terms_of(family, {0, 40}, {.method = "frontier"});
    EXPECT_EQ(terms_of(family, {0, 40}, {.method = "profile"}), expected);
    EXPECT_EQ(terms_of(family, {0, 40}), expected);
    const std::uint64_t modulus = random.modulus();
    EXPECT_EQ(terms_of(family, {39, 40}, {.modulus = modulus, .method = "profile"}).back(),
              modulo(expected.back(), modulus));
  }
}

TEST(Strips, LeapAsFarAsTheFormulaForAnyModulus) {
  Random random(7);
  for (int round = 0; round < rounds(40); ++round) {
    const TilingProblem problem{
        Board::rectangle(random.between(1, 8), random.between(1, 1ULL << 63))};
    const Options options{.modulus = random.modulus()};
    EXPECT_EQ(count_with("strip", problem, options), count_with("formula", problem, options));
  }
  EXPECT_EQ(count_with("strip", problem_of("6x30000")),
            count_with("formula", problem_of("6x30000")));
  // k monominoes and (L - k) / 2 dominoes come in binomial((L + k) / 2, k) orders.
  const Integer half("500000000000000000");
  EXPECT_EQ(count(problem_of("1x1e18", "domino,monomino:0-2")).value, 1 + (half + 1) * half / 2);
  EXPECT_ERROR(limit, count(problem_of("4x1e18", "tetrominoes")), "--mod");
  EXPECT_ERROR(limit, count(problem_of("2x1e18", "domino,monomino:2")), "--mod");
}

TEST(Recurrences, HaveThePublishedOrdersAndSignatures) {
  struct Known {
    const char* entry;  // in the OEIS
    const char* sides;
    const char* tiles;
    std::size_t order;
    std::vector<Integer> signature = {};
    Wrap wrap = Wrap::none;
    bool up_to_symmetry = false;
  };
  for (const Known& known : std::vector<Known>{
           {"A001835", "3x2N", "domino", 2, {4, -1}},
           {"A005178", "4xN", "domino", 4, {1, 5, 1, -1}},
           {"A003775", "5x2N", "domino", 4, {15, -32, 15, -1}},
           {"A028468", "6xN", "domino", 8, {1, 20, 10, -38, -10, 20, -1, -1}},
           {"A028469", "7x2N", "domino", 8, {56, -672, 2632, -4094, 2632, -672, 56, -1}},
           {"A028470",
            "8xN",
            "domino",
            16,
            {1, 76, 69, -921, -584, 4019, 829, -7012, 829, 4019, -584, -921, 69, 76, 1, -1}},
           {"A028471",
            "9x2N",
            "domino",
            16,
            {209, -11936, 274208, -3112032, 19456019, -70651107, 152325888, -196664896, 152325888,
             -70651107, 19456019, -3112032, 274208, -11936, 209, -1}},
           {"A028472", "10xN", "domino", 32, {1,         285,       411,        -18027,
                                              -20689,    472275,    271027,     -6149853,
                                              -471319,   42303393,  -10402780,  -157353820,
                                              58545372,  335484428, -123321948, -429447820,
                                              123321948, 335484428, -58545372,  -157353820,
                                              10402780,  42303393,  471319,     -6149853,
                                              -271027,   472275,    20689,      -18027,
                                              -411,      285,       -1,         -1}},
           {"A060312", "2xN", "domino", 6, {1, 2, -1, 0, -1, -1}, Wrap::none, true},
           {"A231087", "3x2N", "domino", 3, {6, -6, 1}, Wrap::torus},
           {"A028477", "Nx6", "domino", 6, {4, 16, -6, -16, 4, 1}, Wrap::cylinder},
           {"A028479",
            "Nx8",
            "domino",
            9,
            {7, 56, -104, -280, 280, 104, -56, -7, 1},
            Wrap::cylinder},
           {"A006253", "2x2xN", "domino", 3, {3, 3, -1}},
           {"A028447", "2x3xN", "domino", 10, {6, 21, -42, -89, 68, 89, -42, -21, 6, 1}},
           {"A028452", "3x3x2N", "domino", 19},
           {"A134438", "3xN", "trominoes", 6, {1, 2, 6, 1, 0, -1}},
           {"A233290", "6xN", "trominoes", 126},
           {"A351323", "6xN", "L3", 11, {2, 8, 2, -43, -42, 36, 102, 0, -44, -8, -8}},
           {"A351322", "4x3N", "L3", 3},
           {"A351322", "5x3N", "L3", 4},
           {"A351322", "7x3N", "L3", 17},
           {"A165799", "4xN", "L3,2x2", 9, {1, 1, 9, 1, -3, -22, -16, 0, -4}},
           {"A236577", "6xN", "1x3", 12, {1, 1, 7, -1, -5, -10, -1, 3, 5, 1, -1, -1}},
           {"A174248", "4xN", "tetrominoes", 35, {2,     8,     8,     54,   -77,  -290,  -76,
                                                  -548,  469,   2258,  414,  1970, -1053, -6885,
                                                  -1620, -3349, 1102,  9566, 3210, 2786,  -489,
                                                  -6047, -2600, -1102, 60,   1476, 659,   225,
                                                  39,    -123,  -50,   -13,  -3,   3,     1}},
           {"A174249", "5xN", "pentominoes", 324},
           {"A210662", "1xN", "monomino,domino", 2},
           {"A210662", "2xN", "monomino,domino", 3},
           {"A210662", "3xN", "monomino,domino", 6},
           {"A210662", "4xN", "monomino,domino", 9},
           {"A210662", "5xN", "monomino,domino", 20},
           {"A210662", "6xN", "monomino,domino", 36},
           {"A210662", "7xN", "monomino,domino", 72}}) {
    Family family = parse_family(known.sides, known.tiles);
    family.base.board.set_wrap(known.wrap);
    family.base.up_to_symmetry = known.up_to_symmetry;
    const Recurrence found = recurrence(family);
    EXPECT_EQ(found.signature.size(), known.order) << known.entry << " " << known.sides;
    if (known.signature.empty()) continue;
    EXPECT_EQ(found.signature, known.signature) << known.entry;
  }
}

TEST(Recurrences, AreProvedByTheStateVectorWhereStatesFarOutnumberTheOrder) {
  const Family family = parse_family("14xN");
  const Recurrence found = recurrence(family, {.check = true});
  EXPECT_EQ(expansion(found, 1001).back(), count(family.member(1000)).value);
}

TEST(Recurrences, SayFromWhereTheyHold) {
  const Recurrence finite = recurrence(parse_family("2xN", "domino:0-3"));
  EXPECT_EQ(finite.generating_function(), "(1 + x + 2*x^2 + 3*x^3)/(1)");
  EXPECT_EQ(finite.from, 4U);
  EXPECT_EQ(recurrence(parse_family("3x(2N+1)")).generating_function(), "(0)/(1)");
  EXPECT_EQ(recurrence(parse_family("2xN"), {.modulus = 2}).generating_function(),
            "Mod(1, 2)*(1)/(1 + x + x^2)");
}

TEST(Families, SubstituteNInSidesBlocksAndLimits) {
  EXPECT_EQ(terms_of(parse_family("(2N+1)x(2N+1)", "domino", {"N+1,N+1"}), {0, 2}),
            (std::vector<Integer>{1, 2, 196}));  // OEIS A143659
  EXPECT_EQ(terms_of(parse_family("2x3", "monomino,domino:N"), {0, 3}),
            (std::vector<Integer>{1, 7, 11, 3}));
  EXPECT_EQ(terms_of(parse_family("2*3", "monomino,domino:0-N"), {0, 2}),
            (std::vector<Integer>{1, 8, 19}));
  EXPECT_EQ(terms_of(parse_family("aztec:2n"), {1, 2}), (std::vector<Integer>{8, 1024}));
  EXPECT_EQ(parse_family("6x2*N-1").sides, (std::vector<Linear>{{0, 6}, {2, -1}}));
  const Options modular{.modulus = 1'000'000'007};
  EXPECT_EQ(terms_of(parse_family("2x3e9N", "L3"), {0, 2}, modular).back(),
            count(problem_of("2x6e9", "L3"), modular).value);
  EXPECT_ERROR(limit, recurrence(parse_family("2x1e15N"), modular), "time limit");
  EXPECT_ERROR(bad_input, terms_of(parse_family("3xN", "domino", {"1,N-3"}), {3, 5}), "outside");
  EXPECT_ERROR(bad_input, parse_family("4x4", "N5"), "nothing here depends on N");
  EXPECT_ERROR(bad_input, parse_family("4xM"), "not a family");
  EXPECT_ERROR(bad_input, terms_of(parse_family("4x(N-1)"), {0, 3}), "a side would be -1");
  EXPECT_ERROR(bad_input, terms_of(parse_family("4xN", "domino", {"N,1"}), {1, 5}), "outside");
  EXPECT_ERROR(bad_input, terms_of(parse_family("2xN"), {9, 3}), "reversed");
  EXPECT_ERROR(bad_input, recurrence(parse_family("NxN")), "more than one side grows");
  EXPECT_ERROR(bad_input, recurrence(parse_family("2xN", "domino", {"1,N"})), "moves with N");
  EXPECT_ERROR(bad_input, recurrence(parse_family("2xN"), {.modulus = 10}), "prime");
}

}  // namespace
}  // namespace tilecount::test
