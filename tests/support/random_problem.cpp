#include "random_problem.hpp"

#include <algorithm>
#include <set>

#include "oracle.hpp"

namespace tilecount::test {
namespace {

Board random_board(Random& random) {
  const bool flat = random.chance(0.75);
  Extent extent{random.between(1, flat ? 4 : 2), random.between(1, flat ? 4 : 3),
                flat ? 1 : random.between(2, 3)};
  if (random.chance(0.3) && flat) extent.columns = extent.rows;
  if (extent.rows * extent.columns * extent.layers > 16) extent.layers = 2;
  Board board = random.board(extent, random.pick<double>({0, 0, 0.15}));
  if (random.chance(0.2)) {
    for (const Cell& cell : cells_of(Board::box(extent.rows, extent.columns, extent.layers))) {
      const Cell opposite{static_cast<std::int64_t>(extent.rows) - 1 - cell.row,
                          static_cast<std::int64_t>(extent.columns) - 1 - cell.column, cell.layer};
      if (!board.contains(cell)) board.block(opposite);
    }
  }
  return board.set_wrap(random.pick<Wrap>({Wrap::none, Wrap::none, Wrap::none, Wrap::cylinder,
                                           Wrap::torus, Wrap::moebius, Wrap::klein}));
}

std::vector<Cell> random_cells(Random& random, bool flat) {
  std::vector<Cell> steps{{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
  if (!flat) steps.push_back({0, 0, 1});
  if (random.chance(0.1)) steps.push_back({1, 1});
  if (random.chance(0.1)) steps.push_back({0, 2});
  std::set<Cell> cells{{}};
  const auto size = random.pick<std::size_t>({1, 2, 2, 3, 3, 4, 4});
  while (cells.size() < size) {
    cells.insert(random.pick<Cell>({cells.begin(), cells.end()}) + random.pick(steps));
  }
  return {cells.begin(), cells.end()};
}

Copies random_copies(Random& random) {
  if (random.chance(0.5)) return {};
  return random.pick<Copies>({{1, 1}, {1, 1}, {0, 1}, {2, 2}, {0, 2}, {1, 3}, {1}, {2}, {0, 0}});
}

}  // namespace

TilingProblem random_problem(Random& random) {
  TilingProblem problem{random_board(random), {}};
  const Wrap wrap = problem.board.wrap();
  problem.moves = wrap == Wrap::moebius || wrap == Wrap::klein
                      ? Moves::free
                      : random.pick<Moves>({Moves::free, Moves::rotate, Moves::fixed});
  const auto add = [&](Tile tile) {
    tile.name = std::string(1, static_cast<char>('A' + problem.tiles.size()));
    const auto images = images_of(tile, problem);
    const auto would_merge = [&](const Tile& other) {
      return std::ranges::count(images, images_of(other, problem).front()) > 0 &&
             !(tile.copies.limited() && other.copies.limited());
    };
    if (std::ranges::none_of(problem.tiles, would_merge)) problem.tiles.push_back(std::move(tile));
  };
  for (std::uint64_t left = random.between(1, 3); left > 0; --left) {
    Tile tile{"", random_cells(random, problem.board.is_flat()), random_copies(random)};
    add(tile);
    const bool transposes = random.chance(0.5);
    for (Cell& cell : tile.cells) {
      cell = transposes ? Cell{cell.column, cell.row, cell.layer}
                        : Cell{cell.row, -cell.column, cell.layer};
    }
    if (random.chance(0.3)) add(tile);
  }
  if (random.chance(0.5)) add({"", {{0, 0}}, {0, random.between(1, 4)}});
  return problem;
}

std::string described(const TilingProblem& problem) {
  std::string text = drawn(problem.board) + " wrap " +
                     std::to_string(static_cast<int>(problem.board.wrap())) + " moves " +
                     std::to_string(static_cast<int>(problem.moves.value_or(Moves::free)));
  for (const Tile& tile : problem.tiles) {
    TilingProblem as_drawn = problem;
    as_drawn.moves = Moves::fixed;
    text += ", " + drawn(Board::from_cells(images_of(tile, as_drawn).front())) + " " +
            std::to_string(tile.copies.least) + "-" +
            (tile.copies.most ? std::to_string(*tile.copies.most) : "");
  }
  return text;
}

}  // namespace tilecount::test
