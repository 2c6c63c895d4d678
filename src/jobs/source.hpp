#pragma once

#include <functional>

#include "runtime/context.hpp"
#include "tilecount/family.hpp"

namespace tilecount {

/// In a checkpoint: the prefix of the records of a strip's sweep, and the one that names its
/// method.
inline constexpr const char* sweep_records = "sweep/";
inline constexpr const char* source_record = "sweep/method";

/// A way to the terms of a sequence from `first` on.
struct Source {
  using OnTerm = std::function<void(std::uint64_t, const Integer&)>;

  Plan plan;
  std::uint64_t first = 0;
  /// Takes the first N wanted. Empty where each term is counted alone.
  std::function<void(std::uint64_t, const OnTerm&)> run = {};
};

/// The context must outlive the source.
Source choose_source(const Family& family, Range range, const Options& options, Context& context);

}  // namespace tilecount
