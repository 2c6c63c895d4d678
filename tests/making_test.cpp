// Colours, moves for one tile, given pieces, and puzzles that are made unique.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/oracle.hpp"
#include "support/random_problem.hpp"

namespace tilecount::test {
namespace {

/// Tries every set of placements on a flat board with no seam.
class ColourTrial {
 public:
  explicit ColourTrial(const TilingProblem& problem)
      : problem_(problem), used_(problem.tiles.size()) {
    for (std::size_t tile = 0; tile < used_.size(); ++tile) {
      const Moves moves = problem.tiles[tile].moves.value_or(problem.moves.value_or(Moves::free));
      std::vector<Cell> cells = problem.tiles[tile].cells;
      for (int turn = 1; turn <= (moves == Moves::free     ? 8
                                  : moves == Moves::rotate ? 4
                                                           : 1);
           ++turn) {
        for (const Cell& place : cells_of(problem.board)) offer(tile, cells, place - cells.front());
        for (Cell& cell : cells) cell = {cell.column, turn == 4 ? cell.row : -cell.row};
      }
    }
  }

  std::uint64_t count(const std::set<Cell>& open) {
    const auto has_enough = [](std::uint64_t used, const Tile& tile) {
      return used >= tile.copies.least;
    };
    if (open.empty()) return std::ranges::equal(used_, problem_.tiles, has_enough) ? 1 : 0;
    std::uint64_t ways = 0;
    for (const auto& [tile, cells] : placements_) {
      if (*cells.begin() != *open.begin() ||
          !std::includes(open.begin(), open.end(), cells.begin(), cells.end()) ||
          problem_.tiles[tile].copies.most == used_[tile])
        continue;
      std::set<Cell> rest = open;
      for (const Cell& cell : cells) rest.erase(cell);
      ++used_[tile];
      ways += count(rest);
      --used_[tile];
    }
    return ways;
  }

 private:
  void offer(std::size_t tile, const std::vector<Cell>& cells, Cell shift) {
    const auto& [own, checker] = problem_.colours;
    const std::u32string& colours = problem_.tiles[tile].cell_colours;
    std::set<Cell> laid;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const Cell cell = cells[i] + shift;
      if (!problem_.board.contains(cell)) return;
      const char32_t below = own.contains(cell) ? own.at(cell)
                             : checker.empty()  ? 0
                                               : checker[(cell.row + cell.column) % 2 == 0 ? 0 : 1];
      if (below != 0 && !colours.empty() && colours[i] != 0 && colours[i] != below) return;
      laid.insert(cell);
    }
    placements_.emplace(tile, laid);
  }

  const TilingProblem& problem_;
  std::vector<std::uint64_t> used_;
  std::set<std::pair<std::size_t, std::set<Cell>>> placements_;
};

TilingProblem coloured_problem(Random& random) {
  TilingProblem problem{random.board({random.between(1, 4), random.between(2, 4), 1}, 0.08), {}};
  const std::vector<char32_t> colours{0, U'B', U'W'};
  if (random.chance(0.4)) problem.colours.checker = U"BW";
  for (const Cell& cell : cells_of(problem.board)) {
    if (random.chance(problem.colours.checker.empty() ? 0.4 : 0.03))
      problem.colours.cells[cell] = random.chance(0.5) ? U'B' : U'W';
  }
  for (const char* name : {"monomino", "domino", "L3", "I3", "L4", "S4"}) {
    if (random.chance(0.4) && !problem.tiles.empty()) continue;
    Tile& tile = problem.tiles.emplace_back(parse_tiles(name).front());
    tile.copies = random.pick<Copies>({{}, {}, {0, 1}, {0, 3}, {1}});
    if (random.chance(0.4))
      tile.moves = random.pick<Moves>({Moves::free, Moves::rotate, Moves::fixed});
    if (random.chance(0.3)) continue;
    while (tile.cell_colours.size() < tile.cells.size()) tile.cell_colours += random.pick(colours);
  }
  problem.moves = random.pick<Moves>({Moves::free, Moves::free, Moves::rotate, Moves::fixed});
  return problem;
}

template <class Problem>
auto every_way(const Problem& problem) {
  const auto next = solutions(problem);
  std::vector<typename decltype(next())::value_type> ways;
  for (auto way = next(); way; way = next()) ways.push_back(*way);
  return ways;
}

TEST(Making, ColoursAndOwnMovesEqualTrial) {
  Random random(1901);
  int with_ways = 0;
  for (int round = 0; round < rounds(250); ++round) {
    const TilingProblem problem = coloured_problem(random);
    const std::vector<Cell> cells = cells_of(problem.board);
    const std::uint64_t expected = ColourTrial(problem).count({cells.begin(), cells.end()});
    with_ways += expected > 0 ? 1 : 0;
    ASSERT_EQ(count(problem).value, expected) << round;
    ASSERT_EQ(count_with("frontier", problem), expected) << round;
    ASSERT_EQ(count_with("search", problem), expected) << round;
  }
  EXPECT_GT(with_ways, rounds(250) / 4);
}

TEST(Making, ALongCheckeredStripEqualsItsSweep) {
  for (const char* size : {"3x41", "4x60", "61x3"}) {
    TilingProblem problem = problem_of(size, "monomino,domino,L3:rotate");
    problem.colours.checker = U"BW";
    problem.tiles[0].cell_colours = U"B";
    problem.tiles[2].cell_colours = U"WBB";
    EXPECT_EQ(count_with("strip", problem), count_with("frontier", problem)) << size;
  }
}

TEST(Making, GivensLeaveTheWaysThatHaveThem) {
  Random random(1902);
  for (int round = 0; round < rounds(250); ++round) {
    TilingProblem problem = random_problem(random);
    problem.up_to_symmetry = false;
    if (backtrack_count(problem) > 2000) continue;
    const std::vector<Tiling> ways = every_way(problem);
    if (ways.empty()) continue;
    for (const PlacedTile& tile : random.pick(ways)) {
      if (random.chance(0.3)) problem.given.push_back({tile.tile, tile.cells});
    }
    const auto has_givens = [&](const Tiling& way) {
      return std::ranges::all_of(problem.given, [&](const PlacedTile& given) {
        return std::ranges::any_of(way, [&](const PlacedTile& tile) {
          return tile.tile == given.tile && std::ranges::is_permutation(tile.cells, given.cells);
        });
      });
    };
    const std::int64_t expected = std::ranges::count_if(ways, has_givens);
    ASSERT_EQ(count(problem).value, expected) << described(problem);
    ASSERT_EQ(std::ssize(every_way(problem)), expected) << described(problem);
  }
}

TEST(Making, UniqueTraysHaveNoGivenToSpare) {
  Random random(1903);
  for (int round = 0; round < rounds(80); ++round) {
    const TilingProblem problem = coloured_problem(random);
    const std::optional<TilingProblem> made = make_unique(problem, random.between(0, 99));
    ASSERT_EQ(made.has_value(), count(problem).value > 0);
    if (!made) continue;
    ASSERT_EQ(count(*made).value, 1) << round;
    for (std::size_t dropped = 0; dropped < made->given.size(); ++dropped) {
      TilingProblem fewer = *made;
      fewer.given.erase(fewer.given.begin() + static_cast<std::ptrdiff_t>(dropped));
      ASSERT_GT(count(fewer).value, 1) << round;
    }
    TilingProblem read = problem;
    read.given = parse_given_pieces(givens_as_text(*made), problem.board);
    ASSERT_EQ(givens_as_text(read), givens_as_text(*made)) << round;
  }
}

const std::vector<ColourNonogram::Colour> three_inks{
    {'r', 0xFF0000}, {'g', 0x00FF00}, {'x', 0x123456}};

Filling random_drawing(Random& random, std::uint64_t longest_side, const std::vector<char>& marks) {
  Filling picture(random.between(1, longest_side),
                  std::string(random.between(2, longest_side), '.'));
  for (std::string& row : picture) std::ranges::generate(row, [&] { return random.pick(marks); });
  return picture;
}

// Each run as its marks, so "rr.rg" is "rr r g ".
std::string runs_spelt(const std::string& line) {
  std::string text;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] != '.') text += std::string{line[i]} + (line[i + 1] != line[i] ? " " : "");
  }
  return text;
}

// All pictures with the same runs, by trying each order of each row's cells.
void find_alike(const Filling& picture, Filling& tried, std::set<Filling>& found) {
  if (tried.size() == picture.size()) {
    for (std::size_t column = 0; column < picture[0].size(); ++column) {
      std::string ours;
      std::string theirs;
      for (std::size_t row = 0; row < picture.size(); ++row) {
        ours += tried[row][column];
        theirs += picture[row][column];
      }
      if (runs_spelt(ours) != runs_spelt(theirs)) return;
    }
    found.insert(tried);
    return;
  }
  const std::string& wanted = picture[tried.size()];
  std::string row = wanted;
  do {
    if (runs_spelt(row) != runs_spelt(wanted)) continue;
    tried.push_back(row);
    find_alike(picture, tried, found);
    tried.pop_back();
  } while (std::next_permutation(row.begin(), row.end()), row != wanted);
}

TEST(Making, ColourNonogramsEqualTrial) {
  Random random(1904);
  for (int round = 0; round < rounds(150); ++round) {
    const Filling picture =
        random_drawing(random, 5, {'.', '.', '.', 'r', 'r', 'g', round % 2 == 0 ? 'x' : '.'});
    Filling tried;
    std::set<Filling> expected;
    find_alike(picture, tried, expected);
    const ColourNonogram puzzle = ColourNonogram::of_picture(picture, three_inks);
    for (const char* method : {"", "search", "sweep"})
      ASSERT_EQ(count(puzzle, {.method = method}).value, expected.size()) << round;
    const std::vector<Filling> listed = every_way(puzzle);
    ASSERT_TRUE(std::ranges::is_permutation(listed, expected)) << round;
    const FillingSolution solution = solve(puzzle);
    ASSERT_EQ(solution.unique, expected.size() == 1);
    sample(puzzle, {2, 1}, [&](const Filling& way) { EXPECT_TRUE(expected.contains(way)); });
    std::set<Cell> ambiguous;
    for (const Chance& chance : odds(puzzle, Precision::exact).chances) {
      const auto [row, column] =
          std::pair<std::size_t, std::size_t>(chance.cells[0].row, chance.cells[0].column);
      const auto has_it = [&, row = row, column = column](const Filling& way) {
        return way[row][column] == chance.tile[0];
      };
      const std::int64_t ways = std::ranges::count_if(expected, has_it);
      ASSERT_EQ(*chance.exact * expected.size(), ways) << round;
      if (ways > 0 && ways < std::ssize(expected)) ambiguous.insert(chance.cells[0]);
    }
    ASSERT_TRUE(std::ranges::is_permutation(solution.ambiguous, ambiguous)) << round;
  }
}

template <class Problem>
void expect_no_cell_to_spare(const Problem& puzzle, const Filling& picture, std::uint64_t seed) {
  Problem made = make_unique(puzzle, seed, {}, picture).value();
  ASSERT_EQ(every_way(made), std::vector<Filling>(1, picture));
  for (std::string& row : made.given) {
    for (char& mark : row) {
      const char given = std::exchange(mark, '?');
      ASSERT_TRUE(given == '?' || count(made).value > 1);
      mark = given;
    }
  }
}

TEST(Making, UniqueNonogramsHaveNoGivenToSpare) {
  Random random(1905);
  for (int round = 0; round < rounds(40); ++round) {
    const Filling plain = random_drawing(random, 7, {'.', '.', '#'});
    expect_no_cell_to_spare(
        FillingProblem{clues_of(
            plain, random.pick<ClueType>({ClueType::runs, ClueType::sums, ClueType::leading}))},
        plain, random.between(0, 99));
    const Filling coloured = random_drawing(random, 9, {'.', '.', '.', '.', '.', '.', 'r', 'g'});
    expect_no_cell_to_spare(ColourNonogram::of_picture(coloured, three_inks), coloured,
                            random.between(0, 99));
  }
}

TEST(Making, SavedPuzzlesOpenWhole) {
  Random random(1906);
  for (int round = 0; round < rounds(40); ++round) {
    Filling picture = random_drawing(
        random, 9, round % 2 == 0 ? std::vector{'.', '#'} : std::vector{'.', 'r', 'g', 'x'});
    if (round % 2 != 0) picture[0].replace(0, 2, "xg");
    Filling given = picture;
    for (std::string& row : given)
      std::ranges::replace_if(
          row, [&](char) { return random.chance(0.9); }, '?');
    given[0][0] = picture[0][0];
    AnyNonogram puzzle;
    if (round % 2 == 0) puzzle = FillingProblem{clues_of(picture, ClueType::runs)};
    if (round % 2 != 0) puzzle = ColourNonogram::of_picture(picture, three_inks);
    std::visit([&](auto& any) { any.give(given); }, puzzle);
    for (const std::string format : {"non", "xml", "g", "pattern"}) {
      if (format == "pattern" && round % 2 != 0) continue;
      AnyNonogram read = parse_any_nonogram(to_file(puzzle, format), format);
      ASSERT_EQ(read.index(), puzzle.index());
      if (format == "g") std::visit([&](auto& any) { any.give(given); }, read);
      const auto clues_in = [](const std::string& file) { return file.substr(file.find("width")); };
      ASSERT_EQ(clues_in(to_file(read, "non")), clues_in(to_file(puzzle, "non"))) << format;
    }
  }
}

}  // namespace
}  // namespace tilecount::test
