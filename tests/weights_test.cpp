#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "arith/integers.hpp"
#include "support/checker.hpp"
#include "support/oracle.hpp"
#include "support/random_problem.hpp"

namespace tilecount::test {
namespace {

using Sums = std::map<std::vector<std::uint64_t>, Fraction>;

const std::vector<std::string> weighing_methods{"",         "frontier", "profile",
                                                "pfaffian", "search",   "backtracking"};

// The random weights have the denominators 7, 11 and 13.
Modulus modulus_for_weights(Random& random) {
  const std::uint64_t modulus = random.chance(0.3) ? 1'000'000'007 : random.modulus();
  return random.chance(0.5) && std::gcd(modulus, 1001U) == 1 ? Modulus(modulus) : Modulus();
}

Fraction as_told(const Fraction& sum, Modulus modulus) {
  if (!modulus) return sum;
  Integer inverse;
  mpz_invert(inverse.get_mpz_t(), sum.get_den_mpz_t(), to_integer(*modulus).get_mpz_t());
  return reduced(sum.get_num() * inverse, modulus);
}

TilingProblem weighted_problem(Random& random, bool may_be_negative) {
  while (true) {
    TilingProblem problem = random_problem(random);
    if (random.chance(0.2)) problem.tiles = {{"A", {{0, 0}, {0, 1}}}, {"B", {{0, 0}, {1, 0}}}};
    if (problem.tiles.size() > 1 && problem.tiles[0].cells.size() == 2 &&
        !problem.tiles[0].copies.limited() && problem.tiles[1].cells.size() == 2 &&
        problem.moves != Moves::fixed)
      problem.tiles.resize(1);
    if (random.chance(0.3) && std::ranges::all_of(problem.tiles, [](const Tile& tile) {
          return !tile.copies.limited() || tile.cells.size() == 1;
        }))
      std::erase_if(problem.tiles, [](const Tile& tile) { return tile.copies.limited(); });
    problem.gaps = random.chance(0.3);
    if (problem.tiles.empty() || count(problem).value > 3000) continue;
    add_random_weights(problem, random, may_be_negative);
    return problem;
  }
}

// Runs `check` with each method that applies, and tallies those.
void with_each_method(Options options, std::map<std::string, int>& uses,
                      const std::function<void(const Options&)>& check) {
  for (const std::string& method : weighing_methods) {
    SCOPED_TRACE(method);
    options.method = method;
    try {
      check(options);
      ++uses[method];
    } catch (const Error& error) {
      if (method.empty() || std::string(error.what()).find("method") == std::string::npos ||
          error.kind() != Error::Kind::bad_input)
        throw;
    }
  }
}

void expect_each_method_used(std::map<std::string, int>& uses, int least) {
  for (const std::string& method : weighing_methods) EXPECT_GE(uses[method], least) << method;
}

Sums nonzero(const CountsByCopies& counts) {
  Sums sums;
  for (std::uint64_t i = 0; i < counts.values.size(); ++i) {
    if (counts.values[i] != 0)
      sums[counts.copies.empty() ? std::vector{i} : counts.copies[i]] =
          fraction(counts.values[i], counts.denominator);
  }
  return sums;
}

TEST(Weights, SumsEqualBruteForce) {
  Random random(161);
  std::map<std::string, int> uses;
  for (int round = 0; round < rounds(600) && !HasFailure(); ++round) {
    TilingProblem problem = weighted_problem(random, true);
    problem.up_to_symmetry = random.chance(0.4);
    SCOPED_TRACE(described(problem));
    Options options = random.pick(every_machine({.modulus = modulus_for_weights(random)}));
    options.check = random.chance(0.1);
    const Fraction expected = as_told(backtrack_weights(problem, {})[{}], options.modulus);
    with_each_method(options, uses, [&](const Options& each) {
      const Count found = count(problem, each);
      EXPECT_EQ(found.value, expected.get_num());
      EXPECT_EQ(found.denominator, expected.get_den());
    });
  }
  expect_each_method_used(uses, rounds(600) / 30);
}

TEST(Weights, BreakdownsEqualBruteForce) {
  Random random(162);
  std::map<std::string, int> uses;
  for (int round = 0; round < rounds(500) && !HasFailure(); ++round) {
    TilingProblem problem = weighted_problem(random, true);
    problem.up_to_symmetry = random.chance(0.4);
    std::vector names{random_name(problem, random), random_name(problem, random)};
    if (names[0] == names[1] || random.chance(0.6)) names.pop_back();
    const std::string by = names.size() == 1 ? names[0] : names[0] + "," + names[1];
    SCOPED_TRACE(described(problem) + ", by " + by);
    Options options = random.pick(every_machine({.modulus = modulus_for_weights(random)}));
    options.check = random.chance(0.1);
    Sums expected = backtrack_weights(problem, names);
    const std::uint64_t last = expected.empty() ? 0 : expected.rbegin()->first[0];
    for (auto& [copies, sum] : expected) sum = as_told(sum, options.modulus);
    std::erase_if(expected, [](const auto& entry) { return entry.second == 0; });
    with_each_method(options, uses, [&](const Options& each) {
      const CountsByCopies found = count_by(problem, by, each);
      EXPECT_EQ(nonzero(found), expected);
      EXPECT_TRUE((by != "gap" && by != "tiles") || found.values.size() == last + 1);
    });
  }
  expect_each_method_used(uses, rounds(500) / 30);
}

TEST(Weights, TheBestWaysEqualBruteForce) {
  Random random(163);
  std::map<std::string, int> uses;
  for (int round = 0; round < rounds(600) && !HasFailure(); ++round) {
    TilingProblem problem = weighted_problem(random, true);
    problem.up_to_symmetry = random.chance(0.4);
    const std::string name = random_name(problem, random);
    (random.chance(0.5) ? problem.most : problem.fewest) = name;
    SCOPED_TRACE(described(problem));
    Options options = random.pick(every_machine({.modulus = modulus_for_weights(random)}));
    options.check = random.chance(0.1);
    Sums all = backtrack_weights(problem, {name});
    if (all.empty()) all[{0}] = 0;
    const auto& [best, sum] = problem.most ? *all.rbegin() : *all.begin();
    const std::pair expected(to_integer(best[0]), as_told(sum, options.modulus));
    with_each_method(options, uses, [&](const Options& each) {
      const Count found = count(problem, each);
      EXPECT_EQ(std::pair(found.best.value_or(-1), fraction(found.value, found.denominator)),
                expected);
    });
  }
  expect_each_method_used(uses, rounds(600) / 60);
}

// Wide enough for blocks, passes, halves and several primes.
TEST(Weights, MethodsAgreeOnLargerBoards) {
  Random random(164);
  for (int round = 0; round < rounds(60) && !HasFailure(); ++round) {
    const bool are_dimers = round % 3 == 0;
    const std::uint64_t width = random.between(4, round % 10 == 1 ? 15 : 9);
    TilingProblem problem{
        random.tileable_board(width, width + random.between(0, 3), random.pick<double>({0, 0.05})),
        parse_tiles(are_dimers ? "1x2,2x1"
                               : random.pick<std::string>({"1x2,2x1", "2x2,1x2", "2x2"})),
        Moves::fixed};
    problem.gaps = !are_dimers;
    const bool is_wide = width > 7;
    if (!is_wide || round % 2 == 0) add_random_weights(problem, random, true);
    if (width < 7)
      problem.board.set_wrap(
          random.pick<Wrap>({Wrap::none, Wrap::cylinder, Wrap::torus, Wrap::klein}));
    const std::string name = random_name(problem, random);
    const std::uint64_t question = random.between(0, is_wide ? 1 : 2);
    if (question == 1) (random.chance(0.5) ? problem.most : problem.fewest) = name;
    SCOPED_TRACE(described(problem));
    const auto answer = [&](const Options& options) {
      if (question == 2) return nonzero(count_by(problem, name, options));
      const Count found = count(problem, options);
      return Sums{{{found.best.value_or(0).get_ui()}, fraction(found.value, found.denominator)}};
    };
    const Modulus modulus = is_wide || question == 2
                                ? Modulus(random.pick<std::uint64_t>(
                                      {1'000'000'007, 1ULL << (question == 0 ? 62 : 29)}))
                                : modulus_for_weights(random);
    const Modulus wanted = question == 2 ? Modulus(998'244'353) : modulus;
    const Sums expected = answer({.modulus = wanted, .method = "frontier"});
    EXPECT_EQ(answer(random.pick(every_machine({.modulus = wanted, .method = "profile"}))),
              expected);
    if (are_dimers && question != 1) {
      EXPECT_EQ(answer({.modulus = wanted, .method = "pfaffian"}), expected);
    }
  }
}

TEST(Weights, OnAGraphEqualThoseOnItsBoard) {
  Random random(165);
  for (int round = 0; round < rounds(100) && !HasFailure(); ++round) {
    TilingProblem grid{Board::rectangle(random.between(1, 3), random.between(2, 4)),
                       parse_tiles(round % 2 == 0 ? "domino" : "domino,monomino")};
    grid.tile_weights = {{"tiles", random_weight(random, true)}};
    const std::vector<Cell> cells = cells_of(grid.board);
    EdgeList edges{std::vector<std::string>(cells.size())};
    for (std::uint32_t i = 0; i < cells.size() * cells.size(); ++i) {
      const auto [one, other] =
          std::array<std::uint32_t, 2>{static_cast<std::uint32_t>(i / cells.size()),
                                       static_cast<std::uint32_t>(i % cells.size())};
      if (cells[other] - cells[one] != Cell{0, 1} && cells[other] - cells[one] != Cell{1, 0})
        continue;
      edges.edges.push_back({one, other});
      grid.placement_weights.push_back({"domino",
                                        {cells[one], cells[other]},
                                        edges.weights.emplace_back(random_weight(random, true))});
    }
    const std::uint64_t layers =
        random.pick<std::uint64_t>({1, 1, 2, cells.size() <= 6 ? 40U : 3U});
    TilingProblem graph = grid;
    graph.placement_weights.clear();
    graph.board = Board::of_graph(edges).stacked(layers);
    grid.board = grid.board.stacked(layers);
    grid.period = {0, 0, 1};
    const Count expected = count(grid, {.method = "frontier"});
    const Count found = count(graph, {.method = layers == 40 ? "strip" : ""});
    EXPECT_EQ(std::pair(found.value, found.denominator),
              std::pair(expected.value, expected.denominator))
        << described(grid);
  }
}

Fraction weight_of_tiling(const TilingProblem& problem, const Tiling& tiling) {
  Fraction product = 1;
  Integer bare = problem.board.area();
  for (const PlacedTile& tile : tiling) {
    product *= weight_of(problem, tile.tile, tile.cells);
    bare -= to_integer(tile.cells.size());
  }
  for (; bare > 0; --bare) product *= weight_of(problem, "gap", {Cell{}});
  return product;
}

std::map<Tiling, Fraction> listed_with_weights(const TilingProblem& problem) {
  std::map<Tiling, Fraction> all;
  const Solutions<Tiling> next = solutions(problem);
  while (const std::optional<Tiling> tiling = next())
    EXPECT_TRUE(all.emplace(*tiling, weight_of_tiling(problem, *tiling)).second);
  return all;
}

Fraction total_of(const std::map<Tiling, Fraction>& all) {
  Fraction total;
  for (const auto& [tiling, weight] : all) total += weight;
  return total;
}

TEST(Weights, SolutionsAndOddsEqualBruteForce) {
  Random random(166);
  std::map<std::string, int> uses;
  for (int round = 0; round < rounds(400) && !HasFailure(); ++round) {
    TilingProblem problem = weighted_problem(random, false);
    const std::string name = random_name(problem, random);
    if (random.chance(0.4)) (random.chance(0.5) ? problem.most : problem.fewest) = name;
    SCOPED_TRACE(described(problem));
    const std::map<Tiling, Fraction> all = listed_with_weights(problem);
    Sums sums = problem.most || problem.fewest ? backtrack_weights(problem, {name})
                                               : backtrack_weights(problem, {});
    const Fraction total = total_of(all);
    ASSERT_EQ(total, sums.empty()   ? 0
                     : problem.most ? sums.rbegin()->second
                                    : sums.begin()->second);
    std::map<PlacedTile, Fraction> shares;
    for (const auto& [tiling, weight] : all) {
      ASSERT_GT(weight, 0);
      for (const PlacedTile& tile : tiling) shares[tile] += weight / total;
    }
    with_each_method(random.pick(every_machine()), uses, [&](const Options& each) {
      const Odds exact = odds(problem, Precision::exact, each);
      EXPECT_EQ(exact.has_ways, total != 0);
      for (const Chance& chance : exact.chances)
        EXPECT_TRUE(chance.tile == "gap" || chance.exact == shares[chance]);
      for (const Chance& chance : odds(problem, Precision::rounded, each).chances)
        EXPECT_TRUE(chance.tile == "gap" ||
                    std::abs(chance.probability - shares[chance].get_d()) < 1e-9);
      int drawn = 0;
      sample(
          problem, {3, 1}, [&](const Tiling& tiling) { drawn += all.contains(tiling) ? 1 : 100; },
          each);
      EXPECT_EQ(drawn, total != 0 ? 3 : 0);
    });
  }
  expect_each_method_used(uses, rounds(400) / 40);
}

// A tiling with w times the least weight is dealt among w bins, which must then be equally likely.
void expect_samples_by_weight(const TilingProblem& problem, const std::string& method) {
  SCOPED_TRACE(method);
  const std::map<Tiling, Fraction> all = listed_with_weights(problem);
  Fraction least = all.begin()->second;
  for (const auto& [tiling, weight] : all) least = std::min(least, weight);
  Random random(167);
  std::map<std::pair<Tiling, std::uint64_t>, int> bins;
  const std::size_t kinds = Integer(total_of(all) / least).get_ui();
  const auto deal = [&](const Tiling& tiling) {
    ++bins[{tiling, random.between(1, Integer(all.at(tiling) / least).get_ui())}];
  };
  sample(problem, {25 * kinds, 5}, deal, {.method = method});
  EXPECT_GT(kinds, all.size());
  EXPECT_TRUE(looks_uniform(bins, kinds));
}

TEST(Weights, SamplesPassAChiSquaredTest) {
  TilingProblem diamond = problem_of("aztec:3");
  diamond.placement_weights = parse_weights(
      "domino 3,3 3,4 1/2\ndomino 2,2 3,2 2\ndomino 5,4 5,5 2\ndomino 4,5 4,6 0.5", diamond.board);
  for (const char* method : {"formula", "pfaffian", "profile", "frontier", "search"})
    expect_samples_by_weight(diamond, method);
  diamond.placement_weights.resize(1);
  diamond.period = {2, 2};
  expect_samples_by_weight(diamond, "formula");
  TilingProblem gaps = problem_of("3x3");
  gaps.gaps = true;
  gaps.tile_weights = {{"domino", 2}};
  for (const char* method : {"profile", "frontier"}) expect_samples_by_weight(gaps, method);
  gaps.tile_weights.clear();
  gaps.placement_weights = parse_weights("domino 1,1 1,2 3", gaps.board);
  gaps.most = "domino";
  expect_samples_by_weight(gaps, "");
}

TEST(Weights, ShufflingFollowsTheExactOddsOfALargerDiamond) {
  for (const std::uint64_t period : {0U, 3U}) {
    TilingProblem diamond = problem_of("aztec:8");
    diamond.placement_weights =
        parse_weights("domino 7,7 7,8 5\ndomino 8,9 9,9 1/4\ndomino 3,8 4,8 9", diamond.board);
    diamond.period = {period, period};
    constexpr int draws = 2000;
    std::map<PlacedTile, int> seen;
    sample(diamond, {draws, 1},
           [&](const Tiling& tiling) {
             for (const PlacedTile& tile : tiling) ++seen[tile];
           },
           {.method = "formula"});
    for (const Chance& chance : odds(diamond, Precision::rounded, {.method = "pfaffian"}).chances)
      EXPECT_NEAR(seen[chance], draws * chance.probability,
                  5 * std::sqrt(draws * chance.probability * (1 - chance.probability)) + 2);
  }
}

TEST(Weights, AreReadExactly) {
  for (const auto& [text, value] :
       std::vector<std::pair<std::string, Fraction>>{{"0.1", {1, 10}},
                                                     {"-6/4", {-3, 2}},
                                                     {" .5 ", {1, 2}},
                                                     {"2.", 2},
                                                     {"1e-3", {1, 1000}},
                                                     {"+2.5E2", 250},
                                                     {"010", 10},
                                                     {"−1", -1}})
    EXPECT_EQ(parse_weight(text), value) << text;
  for (const char* text : {"", "1/0", "1,5", "x", "1e", ".", "--1", "1/2/3", "inf", "1 000"})
    EXPECT_ERROR(bad_input, parse_weight(text), "no number");
  EXPECT_ERROR(limit, parse_weight("1e99999999999"), "1000 digits");
}

TEST(Weights, AreRefusedByName) {
  const auto with_lines = [](const char* text) {
    TilingProblem problem = problem_of("4x4");
    problem.placement_weights = parse_weights(text, problem.board, "w.txt");
    return problem;
  };
  EXPECT_ERROR(bad_input, count(with_lines("# one\ndomino 1,1 2,2 3")), "w.txt: line 2");
  EXPECT_ERROR(bad_input, count(with_lines("domino 4,4 4,5 3")), "not on the board");
  EXPECT_ERROR(bad_input, count(with_lines("L3 1,1 1,2 2,1 3")), "L3: no tile has that name");
  EXPECT_ERROR(bad_input, count(with_lines("domino 1,1 1,2 3\ndomino 1,2 1,1 4")),
               "already has the weight 3");
  EXPECT_ERROR(bad_input, with_lines("domino 1,1 1,2"), "'1,2' is no number");
  EXPECT_ERROR(bad_input, count(with_lines("domino 1,1 1,2 1/6"), {.modulus = 9}),
               "line 1: 1/6 has no value modulo 9");
  EXPECT_ERROR(bad_input, odds(with_lines("domino 1,1 1,2 -1")), "-1 is negative");
  TilingProblem problem = problem_of("4x4");
  problem.tile_weights = {{"gap", 2}};
  EXPECT_ERROR(bad_input, count(problem), "without --gaps");
}

TEST(Heights, ChangeByOneAlongTilesAndTellTilingsApart) {
  for (const char* board : {"4x4", "aztec:3", "hexagon:2"}) {
    const TilingProblem problem = problem_of(board);
    const std::int64_t jump = problem.board.grid() == Grid::square ? 3 : 2;
    std::set<std::string> surfaces;
    const std::map<Tiling, Fraction> all = listed_with_weights(problem);
    for (const auto& [tiling, weight] : all) {
      const auto rows = heights(problem.board, tiling).rows;
      std::size_t jumps = 0;
      const auto step = [&](std::size_t row, std::size_t column, std::size_t down,
                            std::size_t next) {
        if (row + down >= rows.size() || next >= rows[row].size() || !rows[row][column] ||
            !rows[row + down][next])
          return;
        const std::int64_t change =
            std::abs(rows[row][column].value_or(0) - rows[row + down][next].value_or(0));
        EXPECT_TRUE(change == 1 || change == jump);
        jumps += change == jump ? 1 : 0;
      };
      for (std::size_t i = 0; i < rows.size() * rows[0].size(); ++i) {
        const std::size_t column = i % rows[0].size();
        step(i / rows[0].size(), column, 0, column + 1);
        step(i / rows[0].size(), column, 1, column);
        if (jump == 2) step(i / rows[0].size(), column, 1, column - 1);
      }
      EXPECT_EQ(jumps, tiling.size());
      surfaces.insert(to_text(Heights{rows}));
    }
    EXPECT_EQ(surfaces.size(), all.size());
  }
  const Board ring = Board::rectangle(3, 3).block({1, 1});
  EXPECT_ERROR(bad_input, heights(ring, solve(TilingProblem{ring}).tiling.value_or(Tiling())),
               "a hole");
}

}  // namespace
}  // namespace tilecount::test
