#include "instance/weight.hpp"

#include <cmath>

namespace tilecount {

double Weight::bits() const {
  if (abs(factor) <= 1) return 0;
  long exponent = 0;
  const double mantissa = std::abs(mpz_get_d_2exp(&exponent, factor.get_mpz_t()));
  return static_cast<double>(exponent) + std::log2(mantissa);
}

std::uint32_t WeightTable::index_of(const Weight& weight) {
  const auto [entry, is_new] = indexes_.try_emplace(weight, weights_.size());
  if (is_new) weights_.push_back(weight);
  return entry->second;
}

}  // namespace tilecount
