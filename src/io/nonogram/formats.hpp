#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/text.hpp"

namespace tilecount {

/// The format that a file's name tells; empty if it is no nonogram's.
std::string nonogram_format_of(const std::string& path);

/// Clues like "1 1/3/0", in which a line break is as good as a '/'.
std::vector<std::vector<std::uint64_t>> parse_run_lists(const Text& text);

}  // namespace tilecount
