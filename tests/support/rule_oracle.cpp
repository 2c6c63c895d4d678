#include "rule_oracle.hpp"

#include <algorithm>
#include <map>

#include "helpers.hpp"
#include "oracle.hpp"

namespace tilecount::test {
namespace {

std::int64_t laps_of(std::int64_t place, std::uint64_t side) {
  const auto length = static_cast<std::int64_t>(side);
  return (place + 1000 * length) / length - 1000;
}

Cell onto_board(Cell cell, const Board& board) {
  const auto [rows, columns, layers] = board.extent();
  const Wrap wrap = board.wrap();
  const std::int64_t laps = wrap == Wrap::none ? 0 : laps_of(cell.column, columns);
  cell.column -= laps * static_cast<std::int64_t>(columns);
  if (laps % 2 != 0 && (wrap == Wrap::moebius || wrap == Wrap::klein))
    cell.row = static_cast<std::int64_t>(rows) - 1 - cell.row;
  if (wrap == Wrap::torus || wrap == Wrap::klein)
    cell.row -= laps_of(cell.row, rows) * static_cast<std::int64_t>(rows);
  return cell;
}

// One of the eight turns of a square. The first four do not mirror.
Cell turned_by(Cell cell, int turn) {
  if (turn >= 4) cell.row = -cell.row;
  for (int i = 0; i < turn % 4; ++i) cell = {cell.column, -cell.row};
  return cell;
}

bool are_adjacent(const Cell& cell, const Cell& step, Grid grid) {
  const std::int64_t square = step.row * step.row + step.column * step.column;
  if (step.layer != 0) return square == 0;
  if (grid == Grid::king) return square == 1 || square == 2;
  if (grid == Grid::knight) return square == 5;
  if (grid == Grid::hexagon) return square + step.row * step.column == 1;
  if (grid == Grid::square || step.row == 0) return square == 1;
  return step == (cell.column % 2 == 0 ? Cell{-1, 1} : Cell{1, -1});
}

class Trial {
 public:
  explicit Trial(const TilingProblem& problem)
      : problem_(problem), board_(problem.board), cells_(cells_of(board_)), tiles_(problem.tiles) {
    if (problem.gaps) tiles_.push_back({"gap", {Cell{}}});
    for (const Tile& tile : tiles_) {
      shapes_.push_back(tile.cells.size() == 1 ? std::vector<std::vector<Cell>>{{Cell{}}}
                                               : images_of(tile, problem));
    }
    fill(0);
  }

  std::vector<Way> found;

 private:
  struct Laid {
    std::size_t tile;
    std::vector<Cell> cells;
  };
  struct Content {
    std::size_t laid;
    Cell unfolded;
  };

  void fill(std::size_t next) {
    while (next < cells_.size() && contents_.contains(cells_[next])) ++next;
    if (next == cells_.size()) return keep_if_it_obeys();
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
      for (const std::vector<Cell>& shape : shapes_[tile]) {
        for (const Cell& handle : shape) try_laying(tile, shape, cells_[next] - handle, next);
      }
    }
  }

  void try_laying(std::size_t tile, const std::vector<Cell>& shape, Cell shift, std::size_t next) {
    std::vector<Cell> cells;
    for (const Cell& cell : shape) {
      const Cell folded = onto_board(cell + shift, board_);
      if (!board_.contains(folded) || contents_.contains(folded)) break;
      contents_[folded] = {laid_.size(), cells.emplace_back(cell + shift)};
    }
    if (cells.size() == shape.size()) {
      laid_.push_back({tile, cells});
      fill(next);
      laid_.pop_back();
    }
    for (const Cell& cell : cells) contents_.erase(onto_board(cell, board_));
  }

  [[nodiscard]] const Tile* tile_at(const Cell& place) const {
    const auto content = contents_.find(onto_board(place, board_));
    return content == contents_.end() ? nullptr : &tiles_[laid_[content->second.laid].tile];
  }
  [[nodiscard]] bool holds(const Cell& place, const std::string& name) const {
    const Tile* tile = tile_at(place);
    return tile != nullptr && (tile->name == name || (name == "tiles" && tile->name != "gap"));
  }
  [[nodiscard]] bool in_one_tile(const Cell& one, const Cell& other) const {
    if (tile_at(one) == nullptr || tile_at(other) == nullptr) return false;
    const Content& a = contents_.at(onto_board(one, board_));
    const Content& b = contents_.at(onto_board(other, board_));
    return a.laid == b.laid && b.unfolded - a.unfolded == other - one;
  }

  [[nodiscard]] std::set<Cell> neighbours(const Cell& cell) const {
    std::set<Cell> all;
    for (std::int64_t i = 0; i < 75; ++i) {
      const Cell step{i % 5 - 2, i / 5 % 5 - 2, i / 25 - 1};
      if (are_adjacent(cell, step, board_.grid()) && (!board_.graph() || step.layer != 0))
        all.insert(cell + step);
    }
    for (const auto& [one, other] : board_.graph() ? board_.graph()->edges : EdgeList().edges) {
      if (one == cell.row || other == cell.row) all.insert({one + other - cell.row, 0, cell.layer});
    }
    return all;
  }

  [[nodiscard]] bool suits_its_neighbours(const Cell& cell) const {
    const std::set<Cell> around = neighbours(cell);
    for (const std::vector<std::string>& names : problem_.rules.apart) {
      const auto is_named = [&](const Cell& place) {
        return std::ranges::any_of(names, [&](const auto& name) { return holds(place, name); });
      };
      for (const Cell& other : around) {
        if (is_named(cell) && is_named(other) && !in_one_tile(cell, other)) return false;
      }
    }
    return std::ranges::all_of(problem_.rules.around, [&](const Around& rule) {
      const auto count = static_cast<std::uint64_t>(std::ranges::count_if(
          around, [&](const Cell& each) { return holds(each, rule.neighbour); }));
      return !holds(cell, rule.symbol) || std::ranges::any_of(rule.counts, [&](const auto& range) {
        return range.least <= count && count <= range.most.value_or(count);
      });
    });
  }

  [[nodiscard]] bool starts_a_pattern(const Cell& cell) const {
    const int turns = problem_.moves == Moves::fixed ? 1 : problem_.moves == Moves::rotate ? 4 : 8;
    for (const Pattern& pattern : problem_.rules.forbidden) {
      for (int turn = 0; turn < (pattern.is_fixed ? 1 : turns); ++turn) {
        const auto matches = [&](const PlacedSymbol& each) {
          return holds(cell + turned_by(each.cell - pattern.cells[0].cell, turn), each.symbol);
        };
        if (std::ranges::all_of(pattern.cells, matches)) return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool matches_colours(const Cell& cell) const {
    const Tile& tile = *tile_at(cell);
    for (std::size_t side = 0; side < 4 && tile.kind == Tile::Kind::wang; ++side) {
      const Tile* other = tile_at(cell + turned_by({-1, 0}, static_cast<int>(side)));
      const std::string& own = tile.colours[side];
      if (own !=
          (other ? other->colours[(side + 2) % 4] : problem_.rules.border[side].value_or(own)))
        return false;
    }
    return true;
  }

  [[nodiscard]] bool has_four_tiles_below(const Cell& cell) const {
    const std::vector four{cell, cell + Cell{0, 1}, cell + Cell{1, 0}, cell + Cell{1, 1}};
    return std::ranges::all_of(four, [&](const Cell& one) {
      return holds(one, "tiles") && std::ranges::count_if(four, [&](const Cell& other) {
                                      return in_one_tile(one, other);
                                    }) == 1;
    });
  }

  [[nodiscard]] bool has_a_fault() const {
    for (const auto axis : {&Cell::row, &Cell::column, &Cell::layer}) {
      Cell step;
      step.*axis = 1;
      const bool is_ring = onto_board(Cell{} - step, board_).*axis >= 0;
      const std::int64_t end = std::ranges::max(cells_, {}, axis).*axis + (is_ring ? 1 : 0);
      for (std::int64_t line = std::ranges::min(cells_, {}, axis).*axis; line < end; ++line) {
        const auto crosses = [&](const Cell& cell) {
          return cell.*axis == line && in_one_tile(cell, cell + step);
        };
        if (std::ranges::none_of(cells_, crosses)) return true;
      }
    }
    return false;
  }

  void keep_if_it_obeys() {
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
      const auto copies = static_cast<std::uint64_t>(std::ranges::count(laid_, tile, &Laid::tile));
      if (copies < tiles_[tile].copies.least || copies > tiles_[tile].copies.most.value_or(copies))
        return;
    }
    for (const auto& [cell, symbol] : problem_.rules.given) {
      if (!holds(cell, symbol)) return;
    }
    for (const Cell& cell : cells_) {
      if (starts_a_pattern(cell) || !matches_colours(cell) ||
          (problem_.rules.tatami && has_four_tiles_below(cell)) || !suits_its_neighbours(cell))
        return;
    }
    if (problem_.rules.fault_free && !cells_.empty() && has_a_fault()) return;
    Tiling tiling;
    for (const auto& [tile, cells] : laid_) tiling.push_back({tiles_[tile].name, cells});
    found.push_back(as_way(tiling, board_));
  }

  const TilingProblem& problem_;
  const Board& board_;
  std::vector<Cell> cells_;
  std::vector<Tile> tiles_;
  std::vector<std::vector<std::vector<Cell>>> shapes_;
  std::vector<Laid> laid_;
  std::map<Cell, Content> contents_;
};

}  // namespace

std::vector<Way> ways_by_trial(const TilingProblem& problem) { return Trial(problem).found; }

Way as_way(const Tiling& tiling, const Board& board) {
  Way way;
  for (const PlacedTile& tile : tiling) {
    std::vector<Cell> cells = tile.unwrapped.empty() ? tile.cells : tile.unwrapped;
    std::ranges::sort(cells);
    const Cell shift = onto_board(cells[0], board) - cells[0];
    for (Cell& cell : cells) cell = cell + shift;
    if (tile.tile != "gap") way.emplace(tile.tile, cells);
  }
  return way;
}

std::size_t orbits_among(const std::vector<Way>& ways, const Board& board) {
  const std::vector<Cell> cells = cells_of(board);
  std::vector<Way> least = ways;
  for (int turn = 1; turn < 8 && !cells.empty(); ++turn) {
    const auto turned = [&](const Cell& cell) { return turned_by(cell, turn); };
    const Cell shift = cells.front() - turned(std::ranges::min(cells, {}, turned));
    if (!std::ranges::all_of(
            cells, [&](const Cell& cell) { return board.contains(turned(cell) + shift); }))
      continue;
    for (std::size_t i = 0; i < ways.size(); ++i) {
      Tiling image;
      for (auto [name, under] : ways[i]) {
        for (Cell& cell : under) cell = turned(cell) + shift;
        image.push_back({name, under});
      }
      least[i] = std::min(least[i], as_way(image, board));
    }
  }
  return std::set(least.begin(), least.end()).size();
}

}  // namespace tilecount::test
