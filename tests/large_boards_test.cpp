// Boards past the reach of plain backtracking, on which the methods are compared with each other.

#include <gtest/gtest.h>

#include "support/helpers.hpp"
#include "support/random_problem.hpp"

namespace tilecount::test {
namespace {

TilingProblem large_problem(Random& random) {
  const bool is_box = random.chance(0.2);
  const Extent extent = is_box ? Extent{2, 3, random.between(11, 16)}
                               : Extent{random.between(3, 5), random.between(22, 30)};
  TilingProblem problem{Board::box(extent.rows, extent.columns, extent.layers)};
  for (std::uint64_t holes = random.between(0, 3); holes > 0; --holes) {
    problem.board.block({static_cast<std::int64_t>(random.between(0, extent.rows - 1)),
                         static_cast<std::int64_t>(random.between(0, 2))});
  }
  if (!is_box && extent.rows < 5 && random.chance(0.3)) {
    problem.board = transposed(problem.board).set_wrap(Wrap::cylinder);
  }
  problem.tiles = parse_tiles(
      random.pick<std::string>({"domino", "monomino,domino", "L3,monomino", "trominoes,domino",
                                "2x2,monomino", "domino,monomino:0-3"}));
  problem.up_to_symmetry = random.chance(0.3);
  return problem;
}

TEST(LargeBoards, AllMethodsThatApplyAgree) {
  Random random(1);
  int comparisons = 0;
  for (int round = 0; round < rounds(60); ++round) {
    const TilingProblem problem = large_problem(random);
    ASSERT_GE(problem.board.area(), 60);
    const Integer exact = count_with("frontier", problem);
    const std::uint64_t modulus = random.modulus();
    for (const char* method : {"formula", "determinant", "profile", "strip"}) {
      const std::string refusal =
          error_of(Error::Kind::bad_input, [&] { explain(problem, {.method = method}); });
      if (refusal.find("method needs") != std::string::npos) continue;
      ASSERT_EQ(count_with(method, problem), exact) << method << " on " << described(problem);
      ASSERT_EQ(count_with(method, problem, {.modulus = modulus}), modulo(exact, modulus))
          << method << " modulo " << modulus << " on " << described(problem);
      ++comparisons;
    }
  }
  EXPECT_GT(comparisons, rounds(60));
}

}  // namespace
}  // namespace tilecount::test
