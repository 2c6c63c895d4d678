#pragma once

#include <string>

#include "tilecount/family.hpp"

namespace tilecount::app {

/// Answers as text or as JSON, each with its last newline.
/// `n` is given for a term of a sequence.
std::string report(const Count& count, const Options& options, bool json,
                   std::optional<std::uint64_t> n = {});
std::string report(const CountsByCopies& counts, const Options& options, bool json,
                   std::optional<std::uint64_t> n = {});
std::string report(const Recurrence& recurrence, const Options& options, bool json);
std::string report(const Plan& plan, bool json);

}  // namespace tilecount::app
