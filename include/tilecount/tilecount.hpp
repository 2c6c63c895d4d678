#pragma once

#include <string_view>

#include "tilecount/count.hpp"
#include "tilecount/draw.hpp"
#include "tilecount/error.hpp"
#include "tilecount/family.hpp"
#include "tilecount/parse.hpp"
#include "tilecount/puzzle.hpp"
#include "tilecount/solve.hpp"

namespace tilecount {

/// The library's version, as "major.minor.patch".
std::string_view version();

}  // namespace tilecount
