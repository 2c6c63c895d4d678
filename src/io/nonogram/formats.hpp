#pragma once

#include <string>

#include "io/text.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {

/// The format that a file's name tells; empty if it is no nonogram's.
std::string nonogram_format_of(const std::string& path);

/// Typed clues: a number for each line or, for runs, lists like "1 1/3/0", in which a line break is
/// as good as a '/'.
AnyNonogram parse_clues(ClueType type, const Text& rows, const Text& columns);

}  // namespace tilecount
