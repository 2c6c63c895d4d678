#pragma once

#include "tilecount/parse.hpp"

namespace tilecount {

/// Each is 0xRRGGBB, row by row.
struct Pixels {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<std::uint32_t> colours = {};
};

bool is_png(std::string_view bytes);

/// Text in which each cell is '.' or one of these marks.
Filling parse_colour_picture(std::string_view text, const std::string& marks,
                             const std::string& source);

/// A pixel for each cell.
Pixels pixels_of(const ColourPicture& picture);
ColourPicture in_cells(const Pixels& pixels, const ImageOptions& options);

}  // namespace tilecount
