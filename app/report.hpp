#pragma once

#include <string>

#include "tilecount/count.hpp"

namespace tilecount::app {

/// Answers as text or as JSON, each with its last newline.
std::string report(const Count& count, const Options& options, bool json);
std::string report(const CountsByCopies& counts, const Options& options, bool json);
std::string report(const Plan& plan, bool json);

}  // namespace tilecount::app
