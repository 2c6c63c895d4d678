#pragma once

#include "arith/division.hpp"
#include "instance/weight.hpp"
#include "runtime/packet.hpp"

namespace tilecount {

/// The sum of the weights of some tilings: a polynomial. A plain count has the degree 0 alone.
/// Where only the best tilings are kept, it has just the highest degree that any of them reaches,
/// even if their factors add up to 0, and no value at all if there is no tiling.
struct Counts {
  Counts() = default;
  explicit Counts(Integer count) { values.push_back(std::move(count)); }
  Counts(std::vector<Integer> by_degree, std::int64_t first)
      : values(std::move(by_degree)), lowest(first) {}

  std::vector<Integer> values;
  std::int64_t lowest = 0;  ///< The degree of the first value.

  /// One past the degree of the last value.
  [[nodiscard]] std::int64_t end() const { return lowest + std::ssize(values); }
  [[nodiscard]] Integer at(std::int64_t degree) const;
  [[nodiscard]] Integer total() const;
  [[nodiscard]] bool is_zero() const;

  /// Adds `other` times a weight.
  void add(const Counts& other, const Weight& weight, bool keeps_best);
  /// Divides each value, and reduces it.
  void divide(const Division& division);

  void save(Packet& packet) const { packet.add_integers(values).add_signed(lowest); }
  static Counts load(PacketReader& reader);

  friend bool operator==(const Counts&, const Counts&) = default;
};

}  // namespace tilecount
