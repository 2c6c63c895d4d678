#pragma once

#include <string>
#include <string_view>

#include "tilecount/integer.hpp"
#include "tilecount/options.hpp"

namespace tilecount {

/// "1.5 GB", in powers of 1024.
std::string format_bytes(double bytes);
/// "40 ms", "3.5 min", "12 years".
std::string format_seconds(double seconds);
/// "profile 40%, 2 s, about 3 s left".
std::string format_progress(const Progress& progress);
/// "1 cell", "2 cells".
std::string counted(const Integer& amount, std::string_view noun);

}  // namespace tilecount
