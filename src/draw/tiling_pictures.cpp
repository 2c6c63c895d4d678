// Pictures of tilings. A tile that a seam cuts is drawn whole on both sides of the board, and is
// pale where it hangs over.

#include <set>

#include "draw/canvas.hpp"
#include "draw/lines.hpp"
#include "draw/owners.hpp"
#include "draw/solid_view.hpp"
#include "draw/wang_pictures.hpp"
#include "lattice/seams.hpp"
#include "model/placement_weights.hpp"

namespace tilecount {
namespace {

std::vector<Cell> in_order(std::vector<Cell> cells) {
  std::sort(cells.begin(), cells.end());
  return cells;
}

// The tile, laid so that one of its cells after the other is on the board.
std::set<std::vector<Cell>> copies_across_seams(const PlacedTile& tile, const Board& board) {
  std::set<std::vector<Cell>> copies;
  std::set<Cell> shifts;
  for (std::size_t i = 0; i < tile.unwrapped.size(); ++i) {
    const bool is_flipped = fold(tile.unwrapped[i], board).flipped;
    const auto oriented = [&](Cell cell) {
      return Cell{is_flipped ? -cell.row : cell.row, cell.column, cell.layer};
    };
    const Cell shift = tile.cells[i] - oriented(tile.unwrapped[i]);
    if (!shifts.insert(shift).second) continue;
    std::vector<Cell> copy = tile.unwrapped;
    for (Cell& cell : copy) cell = oriented(cell) + shift;
    copies.insert(in_order(std::move(copy)));
  }
  return copies.empty() ? std::set{in_order(tile.cells)} : copies;
}

class TilingPicture {
 public:
  TilingPicture(const Board& board, const Tiling& tiling, const Key& key, const Canvas& canvas)
      : board_(board), tiling_(tiling), key_(key), canvas_(canvas), owners_(board, tiling) {}

  [[nodiscard]] Scene draw() const {
    Scene scene =
        layer_by_layer(board_, [&](std::span<const Cell> layer) { return draw_layer(layer); });
    if (board_.is_flat()) return scene;
    Scene both = solid_view(board_, tiling_, key_, canvas_.pixels);
    both.append_right(std::move(scene), 30);
    return both;
  }

 private:
  [[nodiscard]] Scene draw_layer(std::span<const Cell> layer) const {
    const auto colour_at = [&](const Cell& cell) {
      return owners_[cell] == Owners::bare ? bare_colour : key_.colour_of(tiling_[owners_[cell]]);
    };
    if (!canvas_.has_lines()) return canvas_.painted(layer, colour_at);
    Scene scene = background(layer);
    std::map<Colour, std::set<std::uint32_t>> tiles;  // those of one colour can share a path
    for (const Cell& cell : layer) {
      if (owners_[cell] != Owners::bare) tiles[colour_at(cell)].insert(owners_[cell]);
    }
    for (const auto& [colour, alike] : tiles) {
      for (const std::uint32_t tile : alike) {
        for (const std::vector<Cell>& copy : copies_across_seams(tiling_[tile], board_))
          add_patch(scene, tiling_[tile],
                    std::ranges::equal_range(copy, layer.front().layer, {}, &Cell::layer));
      }
    }
    if (board_.wrap() != Wrap::none)
      scene.add({.line = ink_colour, .width = canvas_.line_width() / 2, .is_dashed = true},
                canvas_.outline_of(layer));
    return scene;
  }

  // Where tiles are no patches, the cells show as a chessboard.
  [[nodiscard]] Scene background(std::span<const Cell> layer) const {
    if (board_.grid() == Grid::ball) return {};
    return canvas_.painted(layer, [&](const Cell& cell) {
      return canvas_.lattice.joins_by_sides || (cell.row + cell.column) % 2 != 0 ? bare_colour
                                                                                 : white;
    });
  }

  void add_patch(Scene& scene, const PlacedTile& tile, std::span<const Cell> cells) const {
    const Colour colour = key_.colour_of(tile);
    std::vector<Cell> on_board;
    std::ranges::copy_if(cells, std::back_inserter(on_board),
                         [&](const Cell& cell) { return owners_[cell] != Owners::blocked; });
    if (on_board.empty()) return;
    if (on_board.size() == cells.size()) {
      canvas_.add_tile(scene, cells, colour);
    } else {
      canvas_.add_tile(scene, cells, blend(colour, white, 0.75), rule_colour);
      canvas_.add_tile(scene, on_board, colour,
                       canvas_.lattice.joins_by_sides ? colour : ink_colour);
      if (canvas_.lattice.joins_by_sides)
        scene.add({.line = ink_colour, .width = canvas_.line_width()}, canvas_.outline_of(cells));
    }
    add_letter(scene, key_.letter_of(tile), on_board, colour);
  }

  // On the cell that is nearest to their middle.
  void add_letter(Scene& scene, const std::string& letter, const std::vector<Cell>& cells,
                  Colour colour) const {
    const double size = canvas_.pixels * (letter.size() > 1 ? 0.36 : 0.5) *
                        (canvas_.lattice.period() > 1 ? 0.75 : 1);
    if (letter.empty() || size < 5) return;
    Point middle;
    for (const Cell& cell : cells)
      middle = middle + 1 / static_cast<double>(cells.size()) * canvas_.centre_of(cell);
    const Cell nearest = std::ranges::min(cells, {}, [&](const Cell& cell) {
      const Point way = canvas_.centre_of(cell) - middle;
      return std::hypot(way.x, way.y);
    });
    scene.add(
        {canvas_.centre_of(nearest), letter, true, size, is_dark(colour) ? white : ink_colour});
  }

  const Board& board_;
  const Tiling& tiling_;
  const Key& key_;
  Canvas canvas_;
  Owners owners_;
};

// Those below the geometric mean of the least and the greatest weight. It is such shades that tell
// a gas from a liquid.
Key::IsPale lower_weights(const TilingProblem& problem, std::span<const Tiling> tilings) {
  if (problem.placement_weights.empty()) return {};
  const Pieces pieces = pieces_of(problem);
  const auto weight_of = [pieces,
                          weights = PlacementWeights::of(problem, pieces)](const PlacedTile& tile) {
    const auto piece = std::ranges::find(pieces, tile.tile, &Piece::name);
    return weights->listed_weight(static_cast<std::uint32_t>(piece - pieces.begin()),
                                  in_order(unfolded(tile)));
  };
  std::set<Fraction> shown;
  for (const Tiling& tiling : tilings) {
    for (const PlacedTile& tile : tiling) shown.insert(abs(weight_of(tile)));
  }
  if (shown.size() < 2) return {};
  return [weight_of, product = Fraction(*shown.begin() * *shown.rbegin())](const PlacedTile& tile) {
    const Fraction weight = weight_of(tile);
    return weight * weight < product;
  };
}

std::string draw_with(const Board& board, std::span<const Tiling> tilings, Key::IsPale is_pale,
                      bool are_symbols, ImageFormat format) {
  require_few_ways(tilings.size());
  const Key key(board, tilings, std::move(is_pale), are_symbols);
  std::vector<Scene> scenes;
  for (const Tiling& tiling : tilings)
    scenes.push_back(
        TilingPicture(board, tiling, key, Canvas::for_board(board, tilings.size())).draw());
  Scene scene = side_by_side(std::move(scenes));
  scene.append_below(key.legend(scene.size().x), 16);
  return encode(std::move(scene), format);
}

}  // namespace

std::string draw(const Board& board, std::span<const Tiling> tilings, ImageFormat format) {
  return draw_with(board, tilings, {}, false, format);
}

std::string draw(const TilingProblem& problem, std::span<const Tiling> tilings,
                 ImageFormat format) {
  if (problem.lines) return draw_lines(problem, tilings, format);
  const Tile::Kind kind = problem.tiles.empty() ? Tile::Kind::shape : problem.tiles.front().kind;
  if (kind == Tile::Kind::wang) return draw_wang_tilings(problem, tilings, format);
  return draw_with(problem.board, tilings, lower_weights(problem, tilings), is_symbol(kind),
                   format);
}

std::string draw(const Board& board, const std::vector<Cell>& marked, ImageFormat format) {
  const Owners owners(board, {{"", marked}});
  const auto draw_layer = [&](std::span<const Cell> layer) {
    return Canvas::for_board(board, 1).painted(layer, [&](const Cell& cell) {
      return owners[cell] == Owners::bare ? bare_colour : mark_colour;
    });
  };
  return encode(layer_by_layer(board, draw_layer), format);
}

}  // namespace tilecount
