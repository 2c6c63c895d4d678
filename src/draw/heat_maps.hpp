#pragma once

#include "draw/scene.hpp"

namespace tilecount {

/// Colours for just the range of the values that it is shown.
class HeatScale {
 public:
  void include(double value);
  [[nodiscard]] Colour colour_of(double value) const;
  /// A bar of its colours with their numbers, above the caption.
  [[nodiscard]] Scene legend(std::string_view caption) const;

 private:
  /// Differences that are mere rounding make no range.
  [[nodiscard]] std::pair<double, double> range() const;

  double least_ = HUGE_VAL;
  double most_ = -HUGE_VAL;
};

}  // namespace tilecount
