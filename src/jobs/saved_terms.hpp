#pragma once

#include <functional>

#include "checkpoint/checkpoint.hpp"
#include "model/weighing.hpp"
#include "tilecount/family.hpp"

namespace tilecount {

/// The terms of a sequence in a checkpoint's log.
class SavedTerms {
 public:
  using OnTerm = std::function<void(std::uint64_t, const Totals&)>;

  /// Gives the saved terms of the range to `on_term` again, so that the output is whole. The
  /// log has so many `earlier` terms of other ranges.
  SavedTerms(Range range, std::uint64_t earlier, OnTerm on_term, Context& context);

  /// The first N that is still to be counted. It may be past the range.
  [[nodiscard]] std::uint64_t next() const { return next_; }
  /// Keeps the next term, and passes it on.
  void add(const Totals& term);

 private:
  void pass_on(const Totals& term);

  OnTerm on_term_;
  Context& context_;
  Checkpoint* checkpoint_;
  std::uint64_t next_;
};

}  // namespace tilecount
