#include "oracle.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>

namespace tilecount::test {
namespace {

using Cells = std::vector<Cell>;
using Map = std::function<Cell(Cell)>;

Cells mapped(Cells cells, const Map& map) {
  for (Cell& cell : cells) cell = map(cell);
  std::sort(cells.begin(), cells.end());
  return cells;
}

Cell low_corner(const Cells& cells) {
  return {std::ranges::min(cells, {}, &Cell::row).row,
          std::ranges::min(cells, {}, &Cell::column).column,
          std::ranges::min(cells, {}, &Cell::layer).layer};
}

Cells shifted(const Cells& cells, Cell by) {
  return mapped(cells, [&](Cell c) {
    return Cell{c.row + by.row, c.column + by.column, c.layer + by.layer};
  });
}

Cells at_origin(const Cells& cells) {
  const Cell low = low_corner(cells);
  return shifted(cells, {-low.row, -low.column, -low.layer});
}

std::vector<Map> generators(Moves moves, bool flat) {
  std::vector<Map> maps;
  if (moves == Moves::fixed) return maps;
  maps.emplace_back([](Cell c) { return Cell{c.column, -c.row, c.layer}; });
  if (!flat) maps.emplace_back([](Cell c) { return Cell{c.layer, c.column, -c.row}; });
  if (moves == Moves::free)
    maps.emplace_back([](Cell c) { return Cell{-c.row, c.column, c.layer}; });
  return maps;
}

std::vector<Cells> closure(const Cells& start, const std::vector<Map>& maps) {
  std::vector<Cells> found{at_origin(start)};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Map& map : maps) {
      const Cells image = at_origin(mapped(found[i], map));
      if (std::ranges::count(found, image) == 0) found.push_back(image);
    }
  }
  return found;
}

bool is_named(const std::string& tile, const std::string& name) {
  return name == tile || (name == "tiles" && tile != "gap");
}

Fraction tile_weight(const TilingProblem& problem, const std::string& tile) {
  Fraction product = 1;
  for (const auto& [name, weight] : problem.tile_weights)
    product *= is_named(tile, name) ? weight : 1;
  return product;
}

Fraction own_weight(const TilingProblem& problem, const std::string& tile, const Cells& cells) {
  for (const PlacementWeight& line : problem.placement_weights) {
    const Cell shift = low_corner(cells) - low_corner(line.cells);
    const auto fits = [&](std::int64_t distance, std::uint64_t period) {
      return distance == 0 || (period != 0 && distance % static_cast<std::int64_t>(period) == 0);
    };
    if (line.tile == tile && shifted(line.cells, shift) == shifted(cells, {}) &&
        fits(shift.row, problem.period[0]) && fits(shift.column, problem.period[1]) &&
        fits(shift.layer, problem.period[2]))
      return line.weight;
  }
  return 1;
}

/// A tile, and its cells before they are wrapped.
using Laid = std::pair<std::size_t, Cells>;

class Backtracker {
 public:
  explicit Backtracker(const TilingProblem& problem, std::vector<std::string> tallied = {})
      : problem_(problem),
        tallied_(std::move(tallied)),
        rows_(static_cast<std::int64_t>(problem.board.extent().rows)),
        columns_(static_cast<std::int64_t>(problem.board.extent().columns)),
        used_(problem.tiles.size()) {
    const auto layers = static_cast<std::int64_t>(problem.board.extent().layers);
    Cells positions;
    for (std::int64_t i = 0; i < rows_ * columns_ * layers; ++i) {
      positions.push_back({i / columns_ % rows_, i % columns_, i / columns_ / rows_});
      if (problem.board.contains(positions.back())) cells_.push_back(positions.back());
    }
    covering_.resize(cells_.size());
    covered_.resize(cells_.size());
    for (std::size_t tile = 0; tile < problem.tiles.size(); ++tile) {
      for (const Cells& image : images_of(problem.tiles[tile], problem)) {
        for (const Cell& position : positions) offer({tile, shifted(image, position)});
      }
    }
    if (problem.up_to_symmetry && !cells_.empty()) find_symmetries();
  }

  void each_tiling(const std::function<void(const std::vector<std::uint64_t>&)>& visit,
                   std::size_t first = 0) {
    while (first < cells_.size() && covered_[first] != 0) ++first;
    if (first == cells_.size()) {
      for (std::size_t tile = 0; tile < used_.size(); ++tile) {
        if (used_[tile] < problem_.tiles[tile].copies.least) return;
      }
      if (is_least_of_its_orbit()) visit(used_);
      return;
    }
    for (const std::size_t index : covering_[first]) {
      const std::size_t tile = laid_[index].first;
      const auto is_covered = [&](std::size_t cell) { return covered_[cell] != 0; };
      if (problem_.tiles[tile].copies.most == used_[tile] ||
          std::ranges::any_of(under_[index], is_covered)) {
        continue;
      }
      for (const std::size_t cell : under_[index]) covered_[cell] = 1;
      ++used_[tile];
      chosen_.push_back(index);
      each_tiling(visit, first);
      chosen_.pop_back();
      --used_[tile];
      for (const std::size_t cell : under_[index]) covered_[cell] = 0;
    }
  }

  /// Of the tiling in hand.
  [[nodiscard]] Fraction weight() const {
    Fraction product = 1;
    for (const std::size_t index : chosen_)
      product *= weight_of(problem_, problem_.tiles[laid_[index].first].name, laid_[index].second);
    return product;
  }

 private:
  // What a symmetry must keep of a tile, beside its shape.
  [[nodiscard]] auto traits_of(const Tile& tile) const {
    std::vector<bool> tallies;
    tallies.reserve(tallied_.size());
    for (const std::string& name : tallied_) tallies.push_back(is_named(tile.name, name));
    return std::tuple(tile.copies, tile.copies.most == 0 ? 1 : tile_weight(problem_, tile.name),
                      tallies);
  }

  [[nodiscard]] bool joins_sides() const { return problem_.board.wrap() != Wrap::none; }
  [[nodiscard]] bool joins_ends() const {
    return problem_.board.wrap() == Wrap::torus || problem_.board.wrap() == Wrap::klein;
  }
  [[nodiscard]] bool twists() const {
    return problem_.board.wrap() == Wrap::moebius || problem_.board.wrap() == Wrap::klein;
  }

  // Moves the cells together across the seams until their low corner lies on the board.
  [[nodiscard]] Cells brought_home(Cells cells) const {
    while (joins_sides() &&
           (low_corner(cells).column < 0 || low_corner(cells).column >= columns_)) {
      const std::int64_t step = low_corner(cells).column < 0 ? columns_ : -columns_;
      cells = mapped(cells, [&](Cell c) {
        return Cell{twists() ? rows_ - 1 - c.row : c.row, c.column + step, c.layer};
      });
    }
    while (joins_ends() && low_corner(cells).row < 0) cells = shifted(cells, {rows_, 0, 0});
    while (joins_ends() && low_corner(cells).row >= rows_) cells = shifted(cells, {-rows_, 0, 0});
    return cells;
  }

  void offer(const Laid& laid) {
    std::set<std::size_t> under;
    for (const Cell& cell : laid.second) {
      const auto found = std::ranges::find(cells_, brought_home({cell}).front());
      if (found != cells_.end()) under.insert(static_cast<std::size_t>(found - cells_.begin()));
    }
    if (under.size() != laid.second.size()) return;
    for (const std::size_t cell : under) covering_[cell].push_back(laid_.size());
    laid_.push_back(laid);
    under_.emplace_back(under.begin(), under.end());
  }

  // The tile that each becomes: the k-th of a shape and limits goes to the k-th of its image.
  [[nodiscard]] std::vector<std::size_t> tile_images(const Map& turn) const {
    const std::vector<Tile>& tiles = problem_.tiles;
    const auto like = [&](const Cells& shape, const Tile& tile) {
      std::vector<std::size_t> found;
      for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (traits_of(tiles[i]) == traits_of(tile) &&
            std::ranges::count(images_of(tiles[i], problem_), at_origin(shape)) > 0) {
          found.push_back(i);
        }
      }
      return found;
    };
    std::vector<std::size_t> images;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      const auto from = like(tiles[i].cells, tiles[i]);
      const auto to = like(mapped(tiles[i].cells, turn), tiles[i]);
      if (from.size() != to.size()) return {};
      images.push_back(to[static_cast<std::size_t>(std::ranges::find(from, i) - from.begin())]);
    }
    return images;
  }

  void add_symmetry(Cell row, Cell column, Cell layer) {
    const Map turn = [=](Cell c) {
      return Cell{c.row * row.row + c.column * column.row + c.layer * layer.row,
                  c.row * row.column + c.column * column.column + c.layer * layer.column,
                  c.row * row.layer + c.column * column.layer + c.layer * layer.layer};
    };
    const bool square_torus = problem_.board.wrap() == Wrap::torus && rows_ == columns_;
    if (joins_sides() && column.column == 0 && (!square_torus || layer.layer == 0)) return;
    if ((joins_ends() || twists()) && layer.layer == 0) return;
    // Along a seam the frame is the whole side, not just the cells that are there.
    Cells frame = cells_;
    const Cell any = cells_.front();
    if (joins_sides())
      frame.insert(frame.end(), {{any.row, 0, any.layer}, {any.row, columns_ - 1, any.layer}});
    if (joins_ends() || twists())
      frame.insert(frame.end(), {{0, any.column, any.layer}, {rows_ - 1, any.column, any.layer}});
    const Cell from = low_corner(mapped(frame, turn));
    const Cell to = low_corner(frame);
    const auto move = [&](const Cells& cells) {
      return shifted(mapped(cells, turn),
                     {to.row - from.row, to.column - from.column, to.layer - from.layer});
    };
    const std::vector<std::size_t> tiles = tile_images(turn);
    if (move(cells_) != cells_ || tiles.empty()) return;
    std::vector<std::size_t> images;
    for (const auto& [tile, cells] : laid_) {
      const auto image = std::ranges::find(laid_, Laid{tiles[tile], brought_home(move(cells))});
      images.push_back(static_cast<std::size_t>(image - laid_.begin()));
      if (problem_.tiles[tile].copies.most != 0 &&
          own_weight(problem_, problem_.tiles[tile].name, cells) !=
              own_weight(problem_, problem_.tiles[tiles[tile]].name, move(cells)))
        return;
    }
    symmetries_.push_back(std::move(images));
  }

  void find_symmetries() {
    const Cells units{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (std::size_t i = 0; i < 6 * 6 * 6; ++i) {
      const std::size_t a = i / 36;
      const std::size_t b = i / 6 % 6;
      const std::size_t c = i % 6;
      if (a / 2 == b / 2 || b / 2 == c / 2 || a / 2 == c / 2) continue;
      if (c == 4 || !problem_.board.is_flat()) add_symmetry(units[a], units[b], units[c]);
    }
  }

  [[nodiscard]] bool is_least_of_its_orbit() const {
    if (symmetries_.empty()) return true;
    const std::set<std::size_t> tiling(chosen_.begin(), chosen_.end());
    return std::ranges::none_of(symmetries_, [&](const std::vector<std::size_t>& images) {
      std::set<std::size_t> image;
      for (const std::size_t index : tiling) image.insert(images[index]);
      return image < tiling;
    });
  }

  const TilingProblem& problem_;
  std::vector<std::string> tallied_;
  std::int64_t rows_;
  std::int64_t columns_;
  Cells cells_;
  std::vector<Laid> laid_;
  std::vector<std::vector<std::size_t>> under_;
  std::vector<std::vector<std::size_t>> covering_;
  std::vector<std::vector<std::size_t>> symmetries_;
  std::vector<char> covered_;
  std::vector<std::uint64_t> used_;
  std::vector<std::size_t> chosen_;
};

}  // namespace

std::vector<Cells> images_of(const Tile& tile, const TilingProblem& problem) {
  const bool flat = problem.board.is_flat();
  return closure(tile.cells,
                 generators(problem.moves.value_or(flat ? Moves::free : Moves::rotate), flat));
}

std::vector<std::uint64_t> backtrack_count_by(const TilingProblem& problem, std::size_t tile) {
  std::vector<std::uint64_t> counts;
  Backtracker(problem).each_tiling([&](const std::vector<std::uint64_t>& used) {
    counts.resize(std::max<std::size_t>(counts.size(), used[tile] + 1));
    ++counts[used[tile]];
  });
  return counts;
}

Fraction weight_of(const TilingProblem& problem, const std::string& tile,
                   const std::vector<Cell>& cells) {
  return tile_weight(problem, tile) * own_weight(problem, tile, cells);
}

std::map<std::vector<std::uint64_t>, Fraction> backtrack_weights(
    const TilingProblem& problem, const std::vector<std::string>& names) {
  TilingProblem with_gaps = problem;
  if (problem.gaps) with_gaps.tiles.push_back({"gap", {Cell{}}});
  std::map<std::vector<std::uint64_t>, Fraction> sums;
  Backtracker search(with_gaps, names);
  search.each_tiling([&](const std::vector<std::uint64_t>& used) {
    std::vector<std::uint64_t> copies(names.size());
    for (std::size_t i = 0; i < names.size() * used.size(); ++i)
      copies[i / used.size()] +=
          is_named(with_gaps.tiles[i % used.size()].name, names[i / used.size()])
              ? used[i % used.size()]
              : 0;
    sums[copies] += search.weight();
  });
  return sums;
}

std::uint64_t backtrack_count(const TilingProblem& problem) {
  const std::vector<std::uint64_t> counts = backtrack_count_by(problem, 0);
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

}  // namespace tilecount::test
