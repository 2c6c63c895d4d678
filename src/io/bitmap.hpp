#pragma once

#include <string_view>

#include "tilecount/parse.hpp"

namespace tilecount {

/// Whether the bytes start as a Netpbm image does.
bool is_bitmap(std::string_view bytes);

/// The board whose cells are the black pixels of a PBM image or, if `options.cells` is "0", the
/// white ones.
Board parse_bitmap(std::string_view bytes, const PictureOptions& options);

}  // namespace tilecount
