#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "tilecount/tilecount.hpp"

namespace tilecount::test {

/// The number of random cases to try: `usual` times TILECOUNT_TEST_SCALE, if that is set.
int rounds(int usual);

/// Seeded, and the same on every platform.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t between(std::uint64_t low, std::uint64_t high) {
    return low + engine_() % (high - low + 1);
  }
  bool chance(double probability) { return static_cast<double>(engine_()) < probability * 0x1p64; }
  template <class Item>
  Item pick(const std::vector<Item>& items) {
    return items[between(0, items.size() - 1)];
  }

  /// Each cell is blocked with this probability.
  Board board(Extent extent, double holes);
  /// The cells of random dominoes, so that it has a tiling; about this share is left out.
  Board tileable_board(std::uint64_t rows, std::uint64_t columns, double holes);
  /// Often one of the awkward ones: 1, small primes, prime powers, or the edge of a word.
  std::uint64_t modulus();

 private:
  std::mt19937_64 engine_;
};

/// The options for every instruction set of this processor, with one thread and with three.
std::vector<Options> every_machine(const Options& options = {});

std::vector<Cell> cells_of(const Board& board);
Board transposed(const Board& board);
Board mirrored(const Board& board);
/// Rows end in '/', and layers in '|'.
std::string drawn(const Board& board);

TilingProblem problem_of(const std::string& board, const std::string& tiles = "domino");
Integer count_with(const std::string& method, const TilingProblem& problem, Options options = {});
Integer modulo(const Integer& value, std::uint64_t modulus);

/// The message of the error that `action` throws, if it is of this kind; else what went wrong.
std::string error_of(Error::Kind kind, const std::function<void()>& action);

/// A square grid in which each line has this sum.
inline FillingProblem equal_sums(std::size_t side, std::uint64_t sum) {
  return {SumClues{std::vector(side, sum), std::vector(side, sum)}};
}

/// The nonogram whose solutions are the permutations.
inline FillingProblem rooks(std::size_t side) {
  const std::vector<std::vector<std::uint64_t>> lines(side, {1});
  return {RunClues{lines, lines}};
}

}  // namespace tilecount::test

#define EXPECT_ERROR(kind, statement, words)                                      \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, words,                                \
                      ::tilecount::test::error_of(::tilecount::Error::Kind::kind, \
                                                  [&] { static_cast<void>(statement); }))
