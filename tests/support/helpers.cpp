#include "helpers.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "runtime/machine.hpp"

namespace tilecount::test {
namespace {

Board with_cells(Extent extent, const std::vector<Cell>& cells) {
  std::vector<Run> runs;
  runs.reserve(cells.size());
  for (const Cell& cell : cells) runs.push_back({cell, 1});
  return Board::from_runs(extent, runs);
}

std::vector<Cell> positions_in(Extent extent) {
  return cells_of(Board::box(extent.rows, extent.columns, extent.layers));
}

}  // namespace

int rounds(int usual) {
  const char* scale = std::getenv("TILECOUNT_TEST_SCALE");
  return scale == nullptr ? usual : std::max(1, static_cast<int>(usual * std::stod(scale)));
}

Board Random::board(Extent extent, double holes) {
  std::vector<Cell> cells = positions_in(extent);
  std::erase_if(cells, [&](const Cell&) { return chance(holes); });
  return with_cells(extent, cells);
}

Board Random::tileable_board(std::uint64_t rows, std::uint64_t columns, double holes) {
  const Board whole = Board::rectangle(rows, columns);
  std::set<Cell> taken;
  const double wanted = (1 - holes) * static_cast<double>(rows * columns);
  for (std::uint64_t tries = 0;
       tries < 20 * rows * columns && static_cast<double>(taken.size()) < wanted; ++tries) {
    const Cell one{static_cast<std::int64_t>(between(0, rows - 1)),
                   static_cast<std::int64_t>(between(0, columns - 1))};
    const Cell other = chance(0.5) ? Cell{one.row + 1, one.column} : Cell{one.row, one.column + 1};
    if (whole.contains(other) && !taken.contains(one) && !taken.contains(other)) {
      taken.insert({one, other});
    }
  }
  return with_cells(whole.extent(), {taken.begin(), taken.end()});
}

std::uint64_t Random::modulus() {
  if (chance(0.25)) return between(1, std::uint64_t{1} << between(1, 63));
  return pick<std::uint64_t>({1,
                              2,
                              3,
                              4,
                              5,
                              7,
                              8,
                              9,
                              360,
                              1'000'000'000,
                              1'000'000'007,
                              (1ULL << 31) - 1,
                              1ULL << 31,
                              (1ULL << 31) + 1,
                              1ULL << 32,
                              (1ULL << 49) - 81,
                              (1ULL << 50) - 27,
                              (1ULL << 61) - 1,
                              4'052'555'153'018'976'267,
                              (1ULL << 63) - 25,
                              1ULL << 63});
}

std::vector<Options> every_machine(const Options& options) {
  std::vector<Options> machines;
  for (const Simd simd : supported_simd()) {
    for (const unsigned threads : {1U, 3U}) {
      machines.push_back(options);
      machines.back().simd = name_of(simd);
      machines.back().threads = threads;
    }
  }
  return machines;
}

std::vector<Cell> cells_of(const Board& board) {
  std::vector<Cell> cells;
  for (const Run& run : board.runs()) {
    for (std::int64_t i = 0; i < run.length; ++i) {
      cells.push_back({run.first.row, run.first.column + i, run.first.layer});
    }
  }
  return cells;
}

Board transposed(const Board& board) {
  std::vector<Cell> cells = cells_of(board);
  for (Cell& cell : cells) std::swap(cell.row, cell.column);
  return with_cells({board.extent().columns, board.extent().rows, board.extent().layers}, cells);
}

Board mirrored(const Board& board) {
  std::vector<Cell> cells = cells_of(board);
  for (Cell& cell : cells)
    cell.column = static_cast<std::int64_t>(board.extent().columns) - 1 - cell.column;
  return with_cells(board.extent(), cells);
}

std::string drawn(const Board& board) {
  std::string text;
  for (const Cell& cell : positions_in(board.extent())) {
    if (cell != Cell{} && cell.column == 0) text += cell.row == 0 ? '|' : '/';
    text += board.contains(cell) ? '.' : 'X';
  }
  return text;
}

TilingProblem problem_of(const std::string& board, const std::string& tiles) {
  if (board.find_first_of("0123456789") != std::string::npos) {
    return {parse_board(board), parse_tiles(tiles)};
  }
  std::string picture = board;
  std::ranges::replace(picture, '/', '\n');
  return {parse_picture(picture).board, parse_tiles(tiles)};
}

Integer count_with(const std::string& method, const TilingProblem& problem, Options options) {
  options.method = method;
  return count(problem, options).value;
}

Integer modulo(const Integer& value, std::uint64_t modulus) { return value % Integer(modulus); }

std::string error_of(Error::Kind kind, const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.kind() == kind ? error.what() : "(an error of another kind)";
  }
  return "(no error)";
}

}  // namespace tilecount::test
