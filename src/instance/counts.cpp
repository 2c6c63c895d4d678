#include "instance/counts.hpp"

#include <algorithm>
#include <numeric>

namespace tilecount {

Integer Counts::at(std::int64_t degree) const {
  return degree < lowest || degree >= end() ? 0 : values[static_cast<std::size_t>(degree - lowest)];
}

Integer Counts::total() const { return std::accumulate(values.begin(), values.end(), Integer()); }

bool Counts::is_zero() const {
  return std::ranges::all_of(values, [](const Integer& value) { return value == 0; });
}

void Counts::add(const Counts& other, const Weight& weight, bool keeps_best) {
  const std::int64_t first = other.lowest + weight.degree;
  if (other.values.empty() || (keeps_best && !values.empty() && first < lowest)) return;
  if (values.empty() || (keeps_best && first > lowest)) {
    for (Integer& value : values) value = 0;
    lowest = first;
  }
  if (first < lowest) {
    values.insert(values.begin(), static_cast<std::size_t>(lowest - first), Integer());
    lowest = first;
  }
  auto place = static_cast<std::size_t>(first - lowest);
  values.resize(std::max(values.size(), place + other.values.size()));
  for (const Integer& value : other.values)
    mpz_addmul(values[place++].get_mpz_t(), value.get_mpz_t(), weight.factor.get_mpz_t());
}

void Counts::divide(const Division& division) {
  if (division.divisor == 1 && !division.modulus) return;
  for (Integer& value : values) value = division.quotient(value);
}

// The first release saved no degree.
Counts Counts::load(PacketReader& reader) {
  std::vector<Integer> values = reader.integers();
  return {std::move(values), reader.is_done() ? 0 : reader.signed_word()};
}

}  // namespace tilecount
