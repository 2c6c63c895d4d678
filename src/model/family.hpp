#pragma once

#include <string>

#include "tilecount/family.hpp"

namespace tilecount {

/// Empty if just one side grows with N, and nothing else depends on it.
std::string why_no_strip(const Family& family);

}  // namespace tilecount
