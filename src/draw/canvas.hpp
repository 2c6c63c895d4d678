#pragma once

#include <algorithm>
#include <functional>

#include "draw/scene.hpp"
#include "lattice/shape.hpp"

namespace tilecount {

/// A grid at one scale, seen from above.
struct Canvas {
  const Lattice& lattice;
  double pixels;  ///< The width of a unit cell.

  /// For one of so many pictures of this board, side by side.
  static Canvas for_board(const Board& board, std::size_t pictures, double most_pixels = 36);

  /// Whether lines between the cells would leave room for their colours.
  [[nodiscard]] bool has_lines() const { return pixels >= 6; }
  [[nodiscard]] double line_width() const { return std::clamp(pixels / 20, 0.3, 1.6); }
  [[nodiscard]] Point centre_of(const Cell& cell) const { return pixels * lattice.centre_of(cell); }

  /// Around these cells, which must be sorted, and in one layer.
  [[nodiscard]] Loops outline_of(std::span<const Cell> cells) const;
  /// Such cells, each in its colour, and the outline of them all if there is room for it.
  [[nodiscard]] Scene painted(std::span<const Cell> cells,
                              const std::function<Colour(const Cell&)>& paint) const;
  /// A tile, or the part of one in a layer: a patch, or discs joined by bars.
  void add_tile(Scene& scene, std::span<const Cell> cells, Colour fill,
                Colour line = ink_colour) const;
};

/// Sorted cells, cut into their layers.
std::vector<std::span<const Cell>> layers_of(std::span<const Cell> cells);

/// A picture for each layer of the board that has cells, side by side.
Scene layer_by_layer(const Board& board,
                     const std::function<Scene(std::span<const Cell>)>& draw_layer);

/// A small picture of a shape, laid as flat as it can be, and as high as a line or two of text.
Scene swatch_of(Shape shape, const Lattice& lattice, Colour colour);

}  // namespace tilecount
