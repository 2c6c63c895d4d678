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

Fraction random_weight(Random& random, bool may_be_negative) {
  const Fraction size =
      parse_weight(random.pick<std::string>({"0", "1", "2", "2", "3", "3", "1/7", "5/7", "1/11",
                                             "1000003", "123456789012345678901234567/13"}));
  return may_be_negative && random.chance(0.3) ? -size : size;
}

std::string random_name(const TilingProblem& problem, Random& random) {
  if (problem.gaps && random.chance(0.3)) return "gap";
  return random.chance(0.2) ? "tiles" : random.pick(problem.tiles).name;
}

void add_random_weights(TilingProblem& problem, Random& random, bool may_be_negative) {
  const Fraction common = random_weight(random, may_be_negative);
  const auto draw = [&] {
    return random.chance(0.5) ? common : random_weight(random, may_be_negative);
  };
  for (std::uint64_t left = random.between(0, 3); left > 0; --left) {
    const std::string name = random_name(problem, random);
    if (std::ranges::count(problem.tile_weights, name, &TileWeight::name) == 0)
      problem.tile_weights.push_back({name, draw()});
  }
  const std::vector<Cell> cells = cells_of(problem.board);
  if (problem.board.wrap() != Wrap::none || cells.empty() || random.chance(0.5)) return;
  if (random.chance(0.5))
    problem.period = {random.between(1, 3), random.between(1, 3), random.between(0, 2)};
  for (std::uint64_t left = random.between(1, 6); left > 0; --left) {
    const Tile tile = random.pick(problem.tiles);
    std::vector<Cell> laid = random.pick(images_of(tile, problem));
    const Cell shift = random.pick(cells) - laid.front();
    for (Cell& cell : laid) cell = cell + shift;
    TilingProblem marked = problem;
    marked.tile_weights.clear();
    for (PlacementWeight& line : marked.placement_weights) line.weight = 0;
    if (weight_of(marked, tile.name, laid) != 0 &&
        std::ranges::all_of(laid, [&](const Cell& cell) { return problem.board.contains(cell); }))
      problem.placement_weights.push_back({tile.name, laid, draw()});
  }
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
  for (const auto& [name, weight] : problem.tile_weights)
    text += ", " + name + "=" + weight.get_str();
  for (const PlacementWeight& line : problem.placement_weights)
    text += ", " + line.tile + " on " + drawn(Board::from_cells(line.cells)) + "=" +
            line.weight.get_str();
  for (const std::uint64_t step : problem.period)
    text += step == 0 ? "" : " period " + std::to_string(step);
  return text + (problem.gaps ? ", gaps" : "") +
         (problem.up_to_symmetry ? ", up to symmetry" : "") +
         (problem.most ? ", most " + *problem.most : "") +
         (problem.fewest ? ", fewest " + *problem.fewest : "");
}

}  // namespace tilecount::test
