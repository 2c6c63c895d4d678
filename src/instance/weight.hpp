#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "arith/integers.hpp"

namespace tilecount {

/// factor * x^degree. A tiling weighs the product over its placements, so its degree is a sum: the
/// copies of some tile, say. One sum of weights then serves `--weight`, `--by` and `--most`.
struct Weight {
  Integer factor = 1;
  std::int64_t degree = 0;

  [[nodiscard]] bool is_plain() const { return degree == 0 && factor == 1; }
  /// The logarithm to base 2 of the factor's size; 0 for 0.
  [[nodiscard]] double bits() const;

  friend Weight operator*(const Weight& a, const Weight& b) {
    return {a.factor * b.factor, a.degree + b.degree};
  }
  friend bool operator==(const Weight&, const Weight&) = default;
  friend bool operator<(const Weight& a, const Weight& b) {
    return a.degree != b.degree ? a.degree < b.degree : a.factor < b.factor;
  }
};

/// Numbers distinct weights as they come. The plain one is 0.
class WeightTable {
 public:
  WeightTable() { index_of({}); }

  std::uint32_t index_of(const Weight& weight);
  [[nodiscard]] const std::vector<Weight>& weights() const { return weights_; }

 private:
  std::vector<Weight> weights_;
  std::map<Weight, std::uint32_t> indexes_;
};

}  // namespace tilecount
