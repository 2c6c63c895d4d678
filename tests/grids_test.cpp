#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "support/grid_oracle.hpp"
#include "support/helpers.hpp"

namespace tilecount::test {
namespace {

using Shapes = std::vector<std::vector<Cell>>;

Board small_board_on(Grid grid, Random& random) {
  if (grid == Grid::ball) return Board::of_figure(Figure::pyramid, {random.between(2, 3)});
  const std::uint64_t rows = random.between(1, 3);
  const std::uint64_t columns =
      random.chance(0.4) ? rows : random.between(1, grid == Grid::triangle ? 3 : 4);
  Board board = Board::of_figure(Figure::box, {rows, columns}, grid);
  if (random.chance(0.2)) {
    board = Board::of_figure(Figure::box, {2, grid == Grid::triangle ? 1 : random.between(1, 3), 2},
                             grid);
    return board.set_wrap(random.pick<Wrap>({Wrap::none, Wrap::torus3}));
  }
  if (random.chance(0.5))
    return board.set_wrap(random.pick<Wrap>({Wrap::none, Wrap::cylinder, Wrap::torus}));
  if (grid != Grid::triangle && grid != Grid::hexagon)
    return Board::of_figure(Figure::staircase, {rows + 1}, grid);
  if (random.chance(0.4)) return Board::of_figure(Figure::triangle, {rows + 1}, grid);
  return Board::of_figure(
      Figure::hexagon,
      {random.between(1, 2), random.between(1, 2), grid == Grid::hexagon ? rows : 1}, grid);
}

Shapes dominoes_on(Grid grid, bool is_flat) {
  Shapes shapes{{{0, 0}, grid == Grid::knight ? Cell{1, 2} : Cell{0, 1}}};
  if (grid == Grid::king) shapes.push_back({{0, 0}, {1, 1}});
  if (grid == Grid::knight) shapes.push_back({{0, 0}, {2, 1}});
  if (!is_flat) shapes.push_back({{0, 0}, {0, 0, 1}});
  return shapes;
}

// Perhaps with a hole, dominoes, monominoes and one larger tile.
std::pair<TilingProblem, Shapes> problem_on(Grid grid, Random& random) {
  TilingProblem problem{
      small_board_on(grid, random), {}, random.pick<Moves>({Moves::free, Moves::rotate})};
  const std::vector<Cell> cells = cells_of(problem.board);
  if (cells.size() > 4 && problem.board.extent().columns > 1 && random.chance(0.3))
    problem.board.block(random.pick(cells));
  Shapes shapes;
  if (random.chance(0.6)) {
    problem.tiles = parse_tiles("domino");
    shapes = dominoes_on(grid, problem.board.is_flat());
  }
  if (shapes.empty() || (cells.size() < 12 && random.chance(0.5))) {
    problem.tiles.push_back(parse_tiles("monomino").front());
    shapes.push_back({{0, 0}});
  }
  if (grid == Grid::king || grid == Grid::knight || random.chance(0.3)) return {problem, shapes};
  const char* sets = grid == Grid::triangle  ? "triamonds,tetriamonds"
                     : grid == Grid::hexagon ? "trihexes,tetrahexes"
                                             : "trominoes,tetrominoes";
  problem.tiles.push_back(random.pick(parse_tiles(sets)));
  shapes.push_back(problem.tiles.back().cells);
  return {problem, shapes};
}

constexpr std::array every_grid{Grid::square, Grid::triangle, Grid::hexagon,
                                Grid::king,   Grid::knight,   Grid::ball};

TEST(Grids, CountsAndOrbitsEqualBruteForce) {
  Random random(1);
  for (const Grid grid : every_grid) {
    for (int round = 0; round < rounds(60); ++round) {
      auto [problem, shapes] = problem_on(grid, random);
      SCOPED_TRACE(testing::Message() << "grid " << static_cast<int>(grid) << ", round " << round
                                      << ": " << drawn(problem.board));
      problem.up_to_symmetry = problem.moves == Moves::free && random.chance(0.7);
      const Integer expected(count_on_any_grid(problem, shapes));
      for (const char* method : {"", "frontier", "search"})
        ASSERT_EQ(count_with(method, problem), expected) << method;
      if (expected > 300) continue;
      std::set<Tiling> listed;
      const Solutions<Tiling> next = solutions(problem);
      while (const std::optional<Tiling> tiling = next()) listed.insert(*tiling);
      ASSERT_EQ(listed.size(), expected);
    }
  }
}

TEST(Grids, AStripsTermsEqualItsMembersCounts) {
  Random random(2);
  for (int round = 0; round < rounds(60); ++round) {
    const Grid grid = every_grid[random.between(1, 4)];
    const std::string tiles =
        random.pick<std::string>({"domino", "monomino,domino",
                                  grid == Grid::triangle  ? "triamonds"
                                  : grid == Grid::hexagon ? "trihexes"
                                                          : "domino,monomino:0-1"});
    Family family = parse_family(random.pick<std::string>({"2xN", "Nx2", "3xN", "Nx1"}), tiles);
    family.base.board = Board().set_grid(grid);
    if (random.chance(0.3)) family.blocks = {{Linear{0, -1}, Linear{0, -1}, Linear{0, 1}}};
    if (grid != Grid::knight && family.sides[0].slope == 1 && random.chance(0.5))
      family.base.board.set_wrap(Wrap::cylinder);
    family.base.up_to_symmetry = random.chance(0.4);
    sequence(family, {1, 14},
             [&](std::uint64_t n, const Count& term) {
               ASSERT_EQ(term.value, count_with("frontier", family.member(n)))
                   << "round " << round << ", N = " << n;
             },
             {.method = "strip"});
  }
}

TEST(Grids, SetsHaveThePublishedSizes) {
  // OEIS A000577, A000228, A000105 and A000162.
  for (const auto& [board, set, size] :
       std::vector<std::tuple<std::string, std::string, std::size_t>>{
           {"hexagon:4", "hexiamonds", 12},
           {"hexagon:4", "heptiamonds", 24},
           {"hexagon:4", "hexahexes", 82},
           {"4x4", "heptominoes", 108},
           {"4x4", "octominoes", 369},
           {"3x3x3", "pentacubes", 29}}) {
    std::set<std::string> names;
    for (const Tile& tile : parse_tiles(set))
      names.insert(tile.name.substr(0, tile.name.find('.')));
    EXPECT_EQ(names.size(), size) << set << " on " << board;
  }
}

TEST(Grids, APictureIsReadAsItIsWritten) {
  Random random(3);
  for (int round = 0; round < rounds(40); ++round) {
    const Grid grid = random.pick<Grid>({Grid::triangle, Grid::hexagon});
    Board board = Board::of_figure(
        Figure::hexagon, {random.between(2, 4), random.between(2, 4), random.between(2, 4)}, grid);
    board.block(random.pick(cells_of(board)));
    const std::string text = to_text(board, std::vector<Cell>());
    const Board again = parse_picture(text, {.grid = grid}).board;
    EXPECT_EQ(cells_of(again), cells_of(board)) << text;
  }
}

TEST(Grids, RefusesWhatDoesNotFitTheGrid) {
  EXPECT_ERROR(bad_input, parse_picture("^v^\nvv^", {.grid = Grid::triangle}), "line 2, column 2");
  EXPECT_ERROR(bad_input, parse_picture(". .\n. .", {.grid = Grid::hexagon}), "line 2, column 1");
  EXPECT_ERROR(bad_input, count(TilingProblem{parse_board("hexagon:2"), parse_tiles("L3")}), "L3");
  EXPECT_ERROR(bad_input, count(TilingProblem{parse_board("4x4", Grid::king), parse_tiles("T4")}),
               "T4");
  EXPECT_ERROR(bad_input, count(TilingProblem{parse_board("4x4", Grid::king), parse_tiles("2x1")}),
               "2x1");
  EXPECT_ERROR(bad_input, parse_board("aztec:3", Grid::hexagon), "hexagon grid");
  EXPECT_ERROR(bad_input, parse_board("hexagon:2").set_wrap(Wrap::torus), "parallelogram");
  EXPECT_ERROR(limit, parse_board("hexagon:1e7"), "at most");
}

}  // namespace
}  // namespace tilecount::test
