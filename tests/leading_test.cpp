#include <gtest/gtest.h>

#include <map>

#include "support/helpers.hpp"

namespace tilecount::test {
namespace {

using BothClues = std::pair<std::vector<std::uint64_t>, std::vector<std::uint64_t>>;

std::map<BothClues, std::uint64_t> clues_of_every_grid(std::size_t rows, std::size_t columns) {
  std::map<BothClues, std::uint64_t> grids;
  for (std::uint64_t grid = 0; grid < 1ULL << (rows * columns); ++grid) {
    BothClues clues{std::vector<std::uint64_t>(rows), std::vector<std::uint64_t>(columns)};
    for (std::size_t i = 0; i < rows * columns; ++i) {
      if ((grid >> i & 1) == 0) continue;
      if (clues.first[i / columns] == i % columns) ++clues.first[i / columns];
      if (clues.second[i % columns] == i / columns) ++clues.second[i % columns];
    }
    ++grids[clues];
  }
  return grids;
}

TEST(Leading, EqualsAListOfAllGrids) {
  Random random(1);
  for (const auto& [rows, columns] : {std::pair{1U, 1U}, {1U, 5U}, {3U, 3U}, {4U, 3U}, {2U, 6U}}) {
    std::map<BothClues, std::uint64_t> grids = clues_of_every_grid(rows, columns);
    for (int round = 0; round < 300; ++round) {  // most of these have no filling
      BothClues clues{std::vector<std::uint64_t>(rows), std::vector<std::uint64_t>(columns)};
      for (std::uint64_t& clue : clues.first) clue = random.between(0, columns + 1);
      for (std::uint64_t& clue : clues.second) clue = random.between(0, rows);
      grids.try_emplace(clues, 0);
    }
    for (const auto& [clues, expected] : grids) {
      const Count result = count(FillingProblem{LeadingClues{clues.first, clues.second}},
                                 {.check = true, .threads = 1, .memory = 1 << 20});
      ASSERT_EQ(result.value, expected);
      ASSERT_EQ(result.notes.empty(), expected != 0);
    }
  }
}

TEST(Leading, TakesAMillionCluesASide) {
  const LeadingClues clues{std::vector<std::uint64_t>(1'000'000),
                           std::vector<std::uint64_t>(1'000'000)};
  Integer expected = 2;
  mpz_powm_ui(expected.get_mpz_t(), expected.get_mpz_t(), 999'999UL * 999'999,
              Integer(1'000'000'007).get_mpz_t());
  EXPECT_EQ(count(FillingProblem{clues}, {.modulus = 1'000'000'007, .check = true}).value,
            expected);
  EXPECT_ERROR(limit, count(FillingProblem{clues}), "--mod");
}

}  // namespace
}  // namespace tilecount::test
