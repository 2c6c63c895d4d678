#include "random_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "random_problem.hpp"

namespace tilecount::test {
namespace {

Pattern random_pattern(const std::vector<std::string>& names, Random& random) {
  Pattern pattern;
  const std::int64_t rows = random.pick<std::int64_t>({1, 2, 2, 3});
  const std::int64_t columns = random.pick<std::int64_t>({2, 2, 3});
  for (std::int64_t i = 0; i < rows * columns; ++i) {
    if (i == 0 || random.chance(0.75))
      pattern.cells.push_back({{i / columns, i % columns}, random.pick(names)});
  }
  return pattern;
}

Board random_small_graph(Random& random) {
  EdgeList graph;
  const std::uint64_t vertices = random.between(2, 4);
  const std::uint64_t layers = random.between(1, 2);
  while (graph.vertices.size() < vertices * (3 - layers))
    graph.vertices.push_back(std::to_string(graph.vertices.size()));
  for (std::uint32_t one = 0; one < graph.vertices.size(); ++one) {
    for (std::uint32_t other = 0; other < one; ++other) {
      if (random.chance(0.45)) graph.edges.push_back({one, other});
    }
  }
  return Board::of_graph(graph).stacked(layers);
}

}  // namespace

TilingProblem random_symbols(const Board& board, Random& random) {
  const bool has_three = board.area() != 10 && board.area() != 12 && random.chance(0.35);
  const std::vector<std::string> names =
      has_three ? std::vector<std::string>{"a", "b", "c"} : std::vector<std::string>{"0", "1"};
  TilingProblem problem{board, parse_symbols(has_three ? "a,b,c" : "0,1")};
  Rules& rules = problem.rules;
  const bool takes_patterns = board.is_flat() && board.graph() == nullptr &&
                              board.grid() != Grid::triangle && board.grid() != Grid::hexagon;
  for (std::uint64_t count = random.between(1, 3); count > 0; --count) {
    const std::uint64_t kind = random.between(0, takes_patterns ? 3 : 1);
    if (kind == 0)
      rules.apart.push_back(
          {names.back(), random.pick(std::vector(names.begin() + 1, names.end()))});
    if (kind == 1) {
      const std::uint64_t least = random.between(0, 1);
      rules.around.push_back(
          {random.pick(names), random.pick(names), {{least, least + random.between(0, 2)}}});
      if (random.chance(0.5)) rules.around.back().counts.push_back({random.between(2, 4)});
    }
    if (kind > 1) rules.forbidden.push_back(random_pattern(names, random));
  }
  if (!rules.forbidden.empty() && board.wrap() != Wrap::moebius && board.wrap() != Wrap::klein)
    problem.moves = random.pick<Moves>({Moves::free, Moves::rotate, Moves::fixed});
  return problem;
}

TilingProblem random_wang_tiles(const Board& board, Random& random) {
  const std::vector<std::string> colours = random.chance(0.8)
                                               ? std::vector<std::string>{"r", "g"}
                                               : std::vector<std::string>{"r", "g", "b"};
  std::string lines;
  const bool has_half_turns = random.chance(0.5);
  for (std::uint64_t count = board.area() > 6 ? 2 : random.between(2, 3); count > 0; --count) {
    std::array<std::string, 4> sides;
    for (std::string& side : sides) side = random.pick(colours);
    lines += fmt::format("{}\n", fmt::join(sides, " "));
    std::rotate(sides.begin(), sides.begin() + (has_half_turns ? 2 : 1), sides.end());
    lines += fmt::format("{}\n", fmt::join(sides, " "));
  }
  TilingProblem problem{board, parse_wang_tiles(lines)};
  for (std::size_t side = 0; side < 4 && (board.wrap() != Wrap::torus || !board.is_full());
       ++side) {
    if (random.chance(0.15)) problem.rules.border[side] = random.pick(problem.tiles).colours[side];
  }
  return problem;
}

TilingProblem random_ruled_tiles(const Board& board, Random& random) {
  TilingProblem problem{
      board,
      parse_tiles(random.pick<std::string>({"domino", "monomino,domino", "domino,L3",
                                            "monomino,L3,2x2", "domino,I3,T4", "monomino,I3"}))};
  if (random.chance(0.2)) problem.tiles.push_back({"corners", {{0, 0}, {1, 1}}});
  problem.gaps = problem.tiles[0].name != "monomino" && random.chance(0.3);
  const std::uint64_t kinds = random.between(1, 7);
  problem.rules.tatami = (kinds & 1) != 0 && board.is_flat();
  problem.rules.fault_free = (kinds & 2) != 0 && problem.tiles.back().name != "corners";
  if ((kinds & 4) != 0)
    problem.rules.apart.push_back({problem.gaps ? "tiles" : random.pick(problem.tiles).name});
  return problem;
}

TilingProblem random_ruled_problem(Random& random) {
  const std::uint64_t kind = random.between(0, 9);
  if (kind == 0) return random_symbols(random_small_graph(random), random);
  const double holes = random.pick<double>({0, 0, 0.15});
  const Wrap wrap =
      random.pick<Wrap>({Wrap::none, Wrap::none, Wrap::none, Wrap::cylinder, Wrap::torus});
  if (kind == 1)
    return random_ruled_tiles(random.board({2, random.between(1, 3), 2}, holes), random);
  if (kind < 4)
    return random_ruled_tiles(
        random.board({random.between(1, 3), random.between(2, 4)}, holes).set_wrap(wrap), random);
  if (kind < 6)
    return random_wang_tiles(
        random.board({random.between(1, 3), random.between(1, 3)}, holes).set_wrap(wrap), random);
  const auto grid = random.pick<Grid>({Grid::square, Grid::square, Grid::square, Grid::king,
                                       Grid::knight, Grid::hexagon, Grid::triangle});
  const bool is_box = random.chance(0.15);
  const std::uint64_t columns = is_box ? 2 : grid == Grid::triangle ? 4 : random.between(1, 4);
  const std::uint64_t rows = columns == 4 ? 2 + random.between(0, 3) / 3
                             : is_box     ? 2
                                          : random.between(1, 3);
  Board board = random.board({rows, columns, is_box ? 2U : 1U}, rows * columns == 12 ? 0 : holes)
                    .set_grid(grid);
  const bool twists = grid != Grid::hexagon && grid != Grid::triangle && random.chance(0.2);
  board.set_wrap(twists ? random.pick<Wrap>({Wrap::moebius, Wrap::klein}) : wrap);
  TilingProblem problem = random_symbols(board, random);
  if (board.area() > 0 && random.chance(0.15))
    problem.rules.given.push_back({random.pick(cells_of(board)), random.pick(problem.tiles).name});
  return problem;
}

std::string with_its_rules(const TilingProblem& problem) {
  const Rules& rules = problem.rules;
  TilingProblem shapes = problem;
  std::erase_if(shapes.tiles, [](const Tile& tile) { return tile.cells.empty(); });
  std::string text = fmt::format("{}; grid {}, tatami {}, fault-free {}, apart {}",
                                 described(shapes), static_cast<int>(problem.board.grid()),
                                 rules.tatami, rules.fault_free, rules.apart);
  for (const Tile& tile : problem.tiles)
    text += fmt::format(" {} {}", tile.name, fmt::join(tile.colours, ""));
  for (const auto& colour : rules.border) text += " border " + colour.value_or("?");
  for (const auto& [symbol, neighbour, counts] : rules.around) {
    text += fmt::format(" around {}:{}:", symbol, neighbour);
    for (const auto& [least, most] : counts)
      text += fmt::format("{}-{},", least, most.value_or(99));
  }
  const auto add = [&](std::string_view option, const std::vector<PlacedSymbol>& symbols) {
    text += option;
    for (const auto& [cell, symbol] : symbols)
      text += fmt::format(" {}@{},{}", symbol, cell.row, cell.column);
  };
  for (const Pattern& pattern : rules.forbidden) add(" forbid", pattern.cells);
  add(" given", rules.given);
  return text;
}

}  // namespace tilecount::test
