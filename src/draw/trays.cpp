// A tray puzzle before it is solved: the board with its givens, and below it the pieces that are
// left, at the same scale, so that they can be cut out.

#include <fmt/format.h>

#include "draw/canvas.hpp"
#include "draw/givens.hpp"
#include "draw/lines.hpp"
#include "draw/owners.hpp"
#include "io/nonogram/inks.hpp"
#include "io/text.hpp"
#include "model/restrictions.hpp"
#include "model/tile_sets.hpp"
#include "tilecount/puzzle.hpp"

namespace tilecount {
namespace {

class Tray {
 public:
  explicit Tray(const TilingProblem& problem)
      : problem_(problem),
        pieces_(pieces_of(problem)),
        given_(given_pieces(problem, pieces_)),
        owners_(problem.board, given_),
        canvas_(Canvas::for_board(problem.board, 1)) {
    const auto note = [&](char32_t colour) { has_white_ = has_white_ || (colour | 0x20) == U'w'; };
    std::ranges::for_each(problem.colours.checker, note);
    for (const auto& [cell, colour] : problem.colours.cells) note(colour);
  }

  [[nodiscard]] Scene draw() const {
    Scene scene = layer_by_layer(problem_.board,
                                 [&](std::span<const Cell> layer) { return draw_layer(layer); });
    scene.append_below(pieces_left(std::max(scene.size().x, 16 * canvas_.pixels)),
                       canvas_.pixels * 0.7);
    return scene;
  }

 private:
  // Beside W, a B is black and not blue.
  [[nodiscard]] Colour colour_of(char32_t mark, Colour otherwise) const {
    if (mark == 0) return otherwise;
    return has_white_ && (mark | 0x20) == U'b' ? 0x555555 : nonogram::usual_rgb(mark);
  }

  [[nodiscard]] Colour colour_of(const std::string& name) const {
    const auto piece = std::ranges::find(pieces_, name, &Piece::name);
    return blend(nth_colour(static_cast<std::size_t>(piece - pieces_.begin())), white, 0.35);
  }

  void add_cell_outlines(Scene& scene, std::span<const Cell> cells) const {
    for (const Cell& cell : cells)
      scene.add_beside({.line = rule_colour, .width = 0.6}, canvas_.outline_of({&cell, 1}));
  }

  [[nodiscard]] Scene draw_layer(std::span<const Cell> layer) const {
    const Colour any = problem_.colours == BoardColours() ? white : bare_colour;
    Scene scene = canvas_.painted(
        layer, [&](const Cell& cell) { return colour_of(colour_at(cell, problem_.colours), any); });
    add_cell_outlines(scene, layer);
    scene.add({.line = ink_colour, .width = 1.5 * canvas_.line_width()}, canvas_.outline_of(layer));
    for (const PlacedTile& tile : given_) {
      const std::span<const Cell> cells =
          std::ranges::equal_range(tile.cells, layer.front().layer, {}, &Cell::layer);
      if (cells.empty()) continue;
      const Colour colour = colour_of(tile.tile);
      canvas_.add_tile(scene, cells, colour);
      if (count_characters(tile.tile) <= 3) {
        scene.add({canvas_.centre_of(cells[cells.size() / 2]), tile.tile, true,
                   0.4 * canvas_.pixels, is_dark(colour) ? white : ink_colour});
      }
    }
    return scene;
  }

  [[nodiscard]] Scene draw_piece(const Piece& piece) const {
    const Shape shape = std::ranges::min(piece.orientations, {}, [](const Shape& each) {
      return std::pair(extent_of(each).layers, extent_of(each).rows);
    });
    const auto colouring = piece.colourings.lower_bound({shape, {}});
    Scene all;
    for (const std::span<const Cell> layer : layers_of(shape)) {
      Scene part;
      if (colouring == piece.colourings.end()) {
        canvas_.add_tile(part, layer, colour_of(piece.name()));
      } else {
        part = canvas_.painted(layer, [&](const Cell& cell) {
          const auto place = std::ranges::lower_bound(shape, cell) - shape.begin();
          return colour_of(colouring->second[static_cast<std::size_t>(place)], bare_colour);
        });
      }
      all.append_right(std::move(part), 4);
    }
    return all;
  }

  // Empty if none is left.
  [[nodiscard]] std::string caption_of(const Piece& piece) const {
    const auto laid =
        static_cast<std::uint64_t>(std::ranges::count(given_, piece.name(), &PlacedTile::tile));
    const std::uint64_t least = piece.copies.least - std::min(piece.copies.least, laid);
    if (!piece.copies.most)
      return least == 0 ? piece.name() + ": any number"
                        : fmt::format("{}: {} or more", piece.name(), least);
    const std::uint64_t most = *piece.copies.most - std::min(*piece.copies.most, laid);
    if (most == 0) return {};
    if (least < most) return fmt::format("{}: {} to {}", piece.name(), least, most);
    return most == 1 ? piece.name() : fmt::format("{}: {}", piece.name(), most);
  }

  [[nodiscard]] Scene pieces_left(double width) const {
    if (const auto set = std::ranges::find_if(problem_.tiles, has_every_size);
        set != problem_.tiles.end())
      return text_scene(set->name + " of any size");
    const double gap = canvas_.pixels / 2;
    Scene all;
    Scene row;
    for (const Piece& piece : pieces_) {
      const std::string caption = piece.is_gap ? "" : caption_of(piece);
      if (caption.empty()) continue;
      Scene one = under_title(caption, is_symbol(piece.kind) ? Scene() : draw_piece(piece));
      if (!row.is_empty() && row.size().x + gap + one.size().x > width)
        all.append_below(std::exchange(row, {}), gap);
      row.append_right(std::move(one), gap);
    }
    all.append_below(std::move(row), gap);
    return all;
  }

  const TilingProblem& problem_;
  Pieces pieces_;
  Tiling given_;
  Owners owners_;  // refuses a board that has no picture
  Canvas canvas_;
  bool has_white_ = false;
};

}  // namespace

std::string draw_puzzles(std::span<const TilingProblem> puzzles, ImageFormat format) {
  require_few_ways(puzzles.size());
  std::vector<Scene> scenes;
  for (const TilingProblem& puzzle : puzzles) {
    Scene scene = puzzle.lines ? bare_board_for_lines(puzzle) : Tray(puzzle).draw();
    scenes.push_back(
        under_title(puzzles.size() > 1 ? fmt::format("Challenge {}", scenes.size() + 1) : "",
                    std::move(scene)));
  }
  return encode_to_print(std::move(scenes), format);
}

}  // namespace tilecount
