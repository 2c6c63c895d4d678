#pragma once

#include <cmath>

#include "draw/palette.hpp"
#include "lattice/lattice.hpp"
#include "tilecount/draw.hpp"

namespace tilecount {

/// A polygon or, with two points, a line. A hole runs the other way round than its outline.
using Loop = std::vector<Point>;
using Loops = std::vector<Loop>;

Loop rectangle(Point corner, Point size);
Loop circle(Point centre, double radius);

/// A fill with no line has sharp edges, so that no background shows between neighbours.
struct Style {
  std::optional<Colour> fill = {};
  std::optional<Colour> line = {};
  double width = 1;
  bool is_dashed = false;

  friend bool operator==(const Style&, const Style&) = default;
};

/// A picture on white, measured in pixels. Later paths cover earlier ones, and labels cover all.
struct Scene {
  static constexpr double text_size = 13;
  static constexpr double dash = 4;

  struct Path {
    Style style;
    std::vector<Point> points = {};
    std::vector<std::size_t> loop_ends = {};
  };
  struct Label {
    Point place;  ///< Half way up its left end or, if it is centred, its middle.
    std::string text;
    bool is_centred = false;
    double size = text_size;
    Colour colour = ink_colour;

    [[nodiscard]] double baseline() const { return place.y + 0.36 * size; }
  };

  Point low{HUGE_VAL, HUGE_VAL};
  Point high{-HUGE_VAL, -HUGE_VAL};
  std::vector<Path> paths = {};
  std::vector<Label> labels = {};

  [[nodiscard]] bool is_empty() const { return low.x > high.x; }
  [[nodiscard]] Point size() const { return is_empty() ? Point{} : high - low; }

  /// Each makes the scene large enough.
  void include(Point point);
  void add(const Style& style, const Loops& loops);
  /// For loops that overlap none of the last path's, and so may join it.
  void add_beside(const Style& style, const Loops& loops);
  void add(Label label);
  /// With its upper left corner here.
  void place(Scene other, Point corner);
  /// Flush left below all else, or flush with the top on its right.
  void append_below(Scene other, double gap);
  void append_right(Scene other, double gap);
};

/// In rows of about equal length, or all in one.
Scene side_by_side(std::vector<Scene> scenes, bool in_one_row = false);
Scene text_scene(std::string_view text);
Scene under_title(std::string_view title, Scene scene);

/// Throws if they are too many for one picture.
void require_few_ways(std::size_t ways);

/// With a margin.
std::string encode(Scene scene, ImageFormat format);
/// A PDF has as many on each page as stay legible.
std::string encode_to_print(std::vector<Scene> puzzles, ImageFormat format);
/// The scene's corner must be at 0.
std::string to_svg(const Scene& scene);
std::string to_png(const Scene& scene);
std::string to_pdf(const Scene& scene);
/// The size is in points, and the scale in points for each pixel.
std::string to_pdf_pages(std::span<const Scene> pages, Point size, double scale);

}  // namespace tilecount
