// Local rules, against an oracle that tries every way to fill a small board.

#include <gtest/gtest.h>

#include <fmt/format.h>

#include <map>

#include "support/checker.hpp"
#include "support/random_problem.hpp"
#include "support/random_rules.hpp"
#include "support/rule_oracle.hpp"

namespace tilecount::test {
namespace {

std::size_t copies_in(const Way& way, const std::string& name) {
  return static_cast<std::size_t>(std::ranges::count_if(
      way, [&](const auto& tile) { return name == "tiles" || tile.first == name; }));
}

std::vector<Way> listed_ways(const TilingProblem& problem, const Options& options = {}) {
  std::vector<Way> ways;
  const Solutions<Tiling> next = solutions(problem, options);
  while (const std::optional<Tiling> tiling = next())
    ways.push_back(as_way(*tiling, problem.board));
  std::ranges::sort(ways);
  return ways;
}

std::vector<Way> sorted_trial(const TilingProblem& problem) {
  std::vector<Way> ways = ways_by_trial(problem);
  std::ranges::sort(ways);
  return ways;
}

// The same problem for the oracle, which knows no sets.
TilingProblem written_out(TilingProblem problem) {
  const Tile set = problem.tiles.back();
  problem.tiles.pop_back();
  const auto [rows, columns, layers] = problem.board.extent();
  for (std::uint64_t side = 1; side <= std::min(rows, columns); ++side) {
    for (std::uint64_t length = side; length <= std::max(rows, columns); ++length) {
      if (set.name == "squares" ? side != length : set.name == "bars" && side > 1) continue;
      problem.tiles.push_back(parse_tiles(fmt::format("{}x{}", side, length))[0]);
      problem.tiles.back().copies = set.copies;
    }
  }
  return problem;
}

void expect_breakdowns(TilingProblem problem, const std::vector<Way>& ways, const std::string& name,
                       Random& random) {
  std::vector<Integer> by_copies(1);
  for (const Way& way : ways) {
    by_copies.resize(std::max(by_copies.size(), copies_in(way, name) + 1));
    ++by_copies[copies_in(way, name)];
  }
  const Options options{.method = random.pick<std::string>({"", "frontier", "ranked"})};
  EXPECT_EQ(count_by(problem, name, options).values, by_copies);

  const Fraction weight = random_weight(random, true);
  Fraction sum = 0;
  for (std::size_t k = by_copies.size(); k-- > 0;) sum = sum * weight + by_copies[k];
  problem.tile_weights = {{name, weight}};
  const Count weighed = count(problem, options);
  EXPECT_EQ(Fraction(weighed.value) / weighed.denominator, sum) << weight;

  problem.tile_weights.clear();
  const bool seeks_most = random.chance(0.5);
  (seeks_most ? problem.most : problem.fewest) = name;
  std::size_t best = by_copies.size() - 1;
  for (std::size_t k = best; !seeks_most && k-- > 0;) best = by_copies[k] > 0 ? k : best;
  const Count found = count(problem, options);
  EXPECT_EQ(found.best, best);
  EXPECT_EQ(found.value, by_copies[best]);
}

TEST(Rules, EveryMethodAgreesWithTrial) {
  Random random(1701);
  for (int round = 0; round < rounds(150); ++round) {
    const TilingProblem problem = random_ruled_problem(random);
    SCOPED_TRACE(with_its_rules(problem));
    const Integer expected = ways_by_trial(problem).size();
    for (const std::string method : {"", "ranked", "frontier", "backtracking"})
      EXPECT_EQ(count_with(method, problem), expected) << method;
    const std::uint64_t modulus = random.modulus();
    const Options options = random.pick(every_machine({.modulus = modulus}));
    EXPECT_EQ(count_with("ranked", problem, options), modulo(expected, modulus));
  }
}

TEST(Rules, WeightsBreakdownsAndBestWaysAgreeWithTrial) {
  Random random(1702);
  for (int round = 0; round < rounds(150); ++round) {
    TilingProblem problem = random_ruled_problem(random);
    if (problem.rules.apart.empty() && problem.tiles[0].kind == Tile::Kind::shape)
      problem.rules.apart = {{problem.tiles.back().name}};
    SCOPED_TRACE(with_its_rules(problem));
    expect_breakdowns(problem, ways_by_trial(problem), random.pick(problem.tiles).name, random);
  }
}

TEST(Rules, ListedWaysAreThoseFoundByTrialUnderLimits) {
  Random random(1703);
  for (int round = 0; round < rounds(120); ++round) {
    TilingProblem problem = random_ruled_problem(random);
    const std::uint64_t least = random.between(0, 2);
    if (random.chance(0.6)) problem.tiles.back().copies = {least, least + random.between(0, 2)};
    SCOPED_TRACE(with_its_rules(problem));
    const std::vector<Way> expected = sorted_trial(problem);
    EXPECT_EQ(count(problem, {.check = true}).value, expected.size());
    EXPECT_EQ(listed_ways(problem, {.method = random.pick<std::string>({"", "frontier"})}),
              expected);
  }
}

TEST(Rules, OrbitsAgreeWithTrial) {
  Random random(1704);
  for (int round = 0; round < rounds(100); ++round) {
    const std::uint64_t rows = random.between(1, 3);
    const Board board =
        random.board({rows, random.between(rows, 3)}, random.pick<double>({0, 0, 0.2}));
    TilingProblem problem =
        (random.chance(0.5) ? random_symbols : random_ruled_tiles)(board, random);
    problem.moves = Moves::free;
    if (random.chance(0.3)) problem.tiles.back().copies = {0, 2};
    SCOPED_TRACE(with_its_rules(problem));
    const std::size_t expected = orbits_among(ways_by_trial(problem), board);
    problem.up_to_symmetry = true;
    EXPECT_EQ(count(problem).value, expected);
    EXPECT_EQ(listed_ways(problem).size(), expected);
  }
}

// Listing keeps one way of each orbit by comparing images, which shares nothing with Burnside's
// sum.
TEST(Rules, OrbitsAreListedAsTheyAreCountedOnAnyBoard) {
  Random random(1705);
  for (int round = 0; round < rounds(150); ++round) {
    TilingProblem problem = random_ruled_problem(random);
    problem.up_to_symmetry = problem.board.graph() == nullptr;
    SCOPED_TRACE(with_its_rules(problem));
    EXPECT_EQ(count(problem).value, listed_ways(problem).size());
  }
}

TEST(Rules, WangTilesTurnWithTheBoard) {
  TilingProblem problem{Board::rectangle(4, 4),
                        parse_wang_tiles("o x o o\no o o x\no o x o\nx o o o")};
  problem.rules.border.fill("o");
  problem.up_to_symmetry = true;
  TilingProblem dominoes{problem.board};
  dominoes.up_to_symmetry = true;
  EXPECT_EQ(count(problem).value, count(dominoes).value);
}

TEST(Rules, SetsOfEverySizeAgreeWithTrial) {
  Random random(1706);
  for (int round = 0; round < rounds(100); ++round) {
    const auto wrap = random.pick<Wrap>({Wrap::none, Wrap::none, Wrap::cylinder, Wrap::torus});
    const Extent extent{random.between(1, 3), random.between(1, wrap == Wrap::none ? 4 : 3)};
    TilingProblem problem{
        random.board(extent, random.pick<double>({0, 0.15})).set_wrap(wrap),
        parse_tiles(random.pick<std::string>(
            {"squares", "rectangles", "rectangles", "bars", "bars", "L3,bars", "rectangles:0-1"}))};
    problem.rules.tatami = random.chance(0.25);
    problem.rules.fault_free = random.chance(0.2);
    SCOPED_TRACE(with_its_rules(problem));
    const std::vector<Way> expected = sorted_trial(written_out(problem));
    EXPECT_EQ(count(problem).value, expected.size());
    EXPECT_EQ(listed_ways(problem), expected);
    if (!problem.tiles.back().copies.limited())
      expect_breakdowns(problem, expected, "tiles", random);
    problem.up_to_symmetry = true;
    if (wrap != Wrap::none) continue;
    EXPECT_EQ(count(problem).value, orbits_among(expected, problem.board));
    EXPECT_EQ(listed_ways(problem).size(), orbits_among(expected, problem.board));
  }
}

TEST(Rules, OddsAreSharesOfTheWaysFoundByTrial) {
  Random random(1707);
  for (int round = 0; round < rounds(60); ++round) {
    const TilingProblem problem = random_ruled_problem(random);
    SCOPED_TRACE(with_its_rules(problem));
    const std::vector<Way> ways = ways_by_trial(problem);
    const Odds found = odds(problem, Precision::exact);
    EXPECT_EQ(found.has_ways, !ways.empty());
    for (const Chance& chance : found.chances) {
      const Way tile = as_way({chance}, problem.board);
      if (tile.empty()) continue;
      const auto with_it =
          std::ranges::count_if(ways, [&](const Way& way) { return way.contains(*tile.begin()); });
      EXPECT_EQ(chance.exact, Fraction(with_it) / ways.size());
    }
  }
}

TEST(Rules, SamplesAreUniform) {
  TilingProblem hard_squares{Board::rectangle(3, 3), parse_symbols("0,1")};
  hard_squares.rules.apart = {{"1"}};
  for (const auto& [problem, ways] :
       {std::pair(hard_squares, 63U), {problem_of("2x3", "rectangles"), 34U}}) {
    std::map<Tiling, int> drawn;
    sample(problem, {4000, 17}, [&](const Tiling& tiling) { ++drawn[tiling]; });
    ASSERT_EQ(drawn.size(), ways);
    EXPECT_TRUE(looks_uniform(drawn, ways));
  }
}

}  // namespace
}  // namespace tilecount::test
