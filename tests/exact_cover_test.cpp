#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "support/helpers.hpp"

namespace tilecount::test {
namespace {

using OptionNames = std::vector<std::string>;

ExactCover random_exact_cover(Random& random) {
  ExactCover problem{OptionNames(random.between(0, 6)), OptionNames(random.between(0, 4))};
  const std::uint64_t colours = random.between(0, 4);
  for (std::uint64_t left = random.between(0, 16); left > 0; --left) {
    ExactCover::Option& option = problem.options.emplace_back();
    option.name = std::to_string(left);
    for (std::uint32_t item = 0; item < problem.primary.size() + problem.secondary.size(); ++item) {
      const bool is_primary = item < problem.primary.size();
      if (!random.chance(is_primary ? 0.25 : 0.35)) continue;
      option.uses.push_back(
          {item, is_primary ? 0 : static_cast<std::uint32_t>(random.between(0, colours))});
    }
  }
  return problem;
}

// Takes or leaves each option in turn. `colours` has the items in use.
void try_subsets(const ExactCover& problem, std::size_t next,
                 std::map<std::uint32_t, std::uint32_t> colours, OptionNames taken,
                 std::set<OptionNames>& found) {
  const std::size_t primary = problem.primary.size();
  if (next == problem.options.size()) {
    const auto end = colours.lower_bound(static_cast<std::uint32_t>(primary));
    if (std::distance(colours.begin(), end) == std::ssize(problem.primary)) found.insert(taken);
    return;
  }
  try_subsets(problem, next + 1, colours, taken, found);
  bool has_primary = false;
  for (const auto& [item, colour] : problem.options[next].uses) {
    if (colours.contains(item) && (colour == 0 || colours[item] != colour)) return;
    colours[item] = colour;
    has_primary = has_primary || item < primary;
  }
  taken.push_back(problem.options[next].name);
  if (has_primary) try_subsets(problem, next + 1, colours, taken, found);
}

OptionNames names_in(const Tiling& tiling) {
  OptionNames names;
  for (const PlacedTile& option : tiling) names.push_back(option.tile);
  return names;
}

TEST(ExactCovers, EveryMethodFindsTheSubsetsThatFit) {
  Random random(1);
  std::size_t solutions_seen = 0;
  for (int round = 0; round < rounds(400); ++round) {
    SCOPED_TRACE(round);
    const ExactCover asked = random_exact_cover(random);
    std::set<OptionNames> expected;
    try_subsets(asked, 0, {}, {}, expected);
    solutions_seen += expected.size();
    const TilingProblem problem{Board::of_exact_cover(asked)};
    ASSERT_EQ(count(problem, {.check = true}).value, expected.size());
    for (const char* method : {"frontier", "search", "backtracking"}) {
      ASSERT_EQ(count_with(method, problem), expected.size()) << method;
      for (const Chance& chance : odds(problem, Precision::exact, {.method = method}).chances) {
        const auto times = std::ranges::count_if(expected, [&](const OptionNames& names) {
          return std::ranges::count(names, chance.tile) > 0;
        });
        ASSERT_EQ(chance.exact.value_or(Fraction(-1)) * expected.size(), times) << method;
      }
    }
    std::multiset<OptionNames> listed;
    for (const Solutions<Tiling> next = solutions(problem); const auto tiling = next();)
      listed.insert(names_in(*tiling));
    ASSERT_EQ(listed, std::multiset(expected.begin(), expected.end()));
    sample(problem, {3, 1},
           [&](const Tiling& tiling) { EXPECT_TRUE(expected.contains(names_in(tiling))); });
  }
  EXPECT_GT(solutions_seen, rounds(400));
}

TEST(ExactCovers, CountsColouringsThatAreTooManyToList) {
  constexpr int side = 7;
  std::string edges;
  std::string vertices;
  std::string options;
  for (int cell = 0; cell < side * side; ++cell) {
    vertices += fmt::format(" v{}", cell);
    for (const int other : {(cell + 1) % side == 0 ? side * side : cell + 1, cell + side}) {
      if (other >= side * side) continue;
      edges += fmt::format("{}-{} ", cell, other);
      for (const char* pair : {"RG", "RB", "GR", "GB", "BR", "BG"}) {
        options += fmt::format("{0}-{1} v{0}:{2} v{1}:{3}\n", cell, other, pair[0], pair[1]);
      }
    }
  }
  const Board board = Board::of_exact_cover(parse_dlx(edges + "|" + vertices + "\n" + options));
  EXPECT_EQ(count(TilingProblem{board}).value, 41869995708);  // OEIS A068253
}

// Many options are alike, so that one step takes a count from well below 2^64 to far past it.
TEST(ExactCovers, AFrontierCountMayLeapOutOfItsLimb) {
  Random random(2);
  for (int round = 0; round < rounds(40); ++round) {
    ExactCover chain{OptionNames(random.between(10, 30))};
    std::vector<Integer> ways{1};  // to cover the first items
    for (std::uint32_t last = 0; last < chain.primary.size(); ++last) {
      ways.emplace_back(0);
      ExactCover::Option run;
      for (std::uint32_t length = 1; length <= std::min(3U, last + 1); ++length) {
        run.uses.push_back({last + 1 - length, 0});
        const std::uint64_t copies = random.between(1, 200);
        chain.options.insert(chain.options.end(), copies, run);
        ways.back() += copies * ways[last + 1 - length];
      }
    }
    ASSERT_EQ(count_with("frontier", {Board::of_exact_cover(chain)}), ways.back()) << round;
  }
}

TEST(ExactCovers, BacktrackingGoesOnFromItsTrial) {
  constexpr int side = 11;
  std::string primary;
  std::string secondary;
  std::string options;
  for (int i = 0; i < 2 * side - 1; ++i) {
    if (i < side) primary += fmt::format("r{0} c{0} ", i);
    secondary += fmt::format(" a{0} b{0}", i);
  }
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      options +=
          fmt::format("\nr{} c{} a{} b{}", row, column, row + column, row - column + side - 1);
    }
  }
  const Board queens = Board::of_exact_cover(parse_dlx(primary + "|" + secondary + options));
  EXPECT_EQ(count_with("backtracking", {queens}), 2680);  // OEIS A000170
  // The large star outlasts the trial before its first solution.
  for (const std::uint32_t leaves : {60U, rounds(10) < 10 ? 300U : 1300U}) {
    EdgeList star{OptionNames(leaves + 1)};
    for (std::uint32_t leaf = 1; leaf <= leaves; ++leaf) star.edges.push_back({0, leaf});
    const TilingProblem problem{Board::of_graph(star), parse_tiles("monomino,domino")};
    EXPECT_EQ(count_with("backtracking", problem), leaves + 1);
  }
}

TEST(ExactCovers, ReadersNameWhatIsWrong) {
  EXPECT_EQ(parse_dlx("|a note\r\n\r\n a\tb | x\r\nb  x:1 a\r\n").options.at(0).name, "b x:1 a");
  EXPECT_ERROR(bad_input, parse_dlx("| nothing\n"), "no line of items");
  EXPECT_ERROR(bad_input, parse_dlx("a a"), "listed twice");
  EXPECT_ERROR(bad_input, parse_dlx("a | b | c"), "only once");
  EXPECT_ERROR(bad_input, parse_dlx("2|a"), "multiplicities");
  EXPECT_ERROR(bad_input, parse_dlx("a\nz"), "'z' is not in the line of items");
  EXPECT_ERROR(bad_input, parse_dlx("a\na a"), "twice");
  EXPECT_ERROR(bad_input, parse_dlx("a\na:1"), "colours a primary item");
  EXPECT_ERROR(bad_input, parse_dlx("a | x\na x:"), "lacks a colour");
  for (const char* text : {"101\n010", "1,0,1\r\n0,1,0\r\n", "[[1 0 1]\n [0 1 0]]",
                           "# two\n1.0 0. 1.000e+00\n0 1 0"}) {
    EXPECT_EQ(count(TilingProblem{Board::of_exact_cover(parse_cover_matrix(text))}).value, 1)
        << text;
  }
  EXPECT_ERROR(bad_input, parse_cover_matrix("1 0 1\n0 1"), "2 entries");
  for (const char* text : {"1,,\n,1,", "1;\n;1", "1\t\n\t1"}) {
    EXPECT_ERROR(bad_input, parse_cover_matrix(text), "empty field");
  }
  EXPECT_ERROR(bad_input, parse_cover_matrix("1 2"), "not '2'");
  EXPECT_ERROR(bad_input, parse_cover_matrix("1.0e+01"), "only 0 and 1");
}

}  // namespace
}  // namespace tilecount::test
