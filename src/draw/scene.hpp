#pragma once

#include <string>
#include <vector>

#include "draw/palette.hpp"
#include "tilecount/draw.hpp"

namespace tilecount {

/// A picture in whole pixels, on white. Later boxes cover earlier ones, and labels cover all.
struct Scene {
  static constexpr int letter_width = 8;
  static constexpr int line_height = 16;

  struct Box {
    int x;
    int y;
    int width;
    int height;
    Colour colour;
  };
  /// One line of text, with its top left corner here.
  struct Label {
    int x;
    int y;
    std::string text;
  };

  int width = 0;
  int height = 0;
  std::vector<Box> boxes = {};
  std::vector<Label> labels = {};

  /// Each makes the scene large enough.
  void add(const Box& box);
  void add_label(int x, int y, std::string_view text);
  void place(const Scene& other, int x, int y);
};

/// In rows of about equal length, or all in one.
Scene side_by_side(const std::vector<Scene>& scenes, bool in_one_row = false);
Scene under_title(std::string_view title, const Scene& scene);

/// With a margin.
std::string encode(const Scene& scene, ImageFormat format);
std::string to_svg(const Scene& scene);
std::string to_png(const Scene& scene);

}  // namespace tilecount
