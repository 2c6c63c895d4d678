#pragma once

#include <string>

#include "tilecount/family.hpp"

namespace tilecount::app {

/// Where a term stands in a sequence or a table.
struct Place {
  std::optional<std::uint64_t> n = {};
  std::optional<std::uint64_t> k = {};
};

/// An integer, or "p/q".
std::string in_digits(const Integer& value, const Integer& denominator);

/// Answers as text or as JSON, each with its last newline.
std::string report(const Count& count, const Options& options, bool json, Place place = {});
std::string report(const CountsByCopies& counts, const Options& options, bool json,
                   Place place = {});
std::string report(const Growth& growth, bool json);
std::string report(const Recurrence& recurrence, const Options& options, bool json);
std::string report(const Plan& plan, bool json);

}  // namespace tilecount::app
