#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/resources.hpp"
#include "tilecount/integer.hpp"

namespace tilecount {

bool is_prime(std::uint64_t number);

/// The largest prime below `limit`, which must be at least 3.
std::uint64_t prime_below(std::uint64_t limit);

/// The largest primes below 2^prime_bits that are 1 modulo `period`, as many as make their product
/// exceed 2^bits.
std::vector<std::uint64_t> primes_for(double bits, int prime_bits, Resources& resources,
                                      std::uint64_t period = 1);

struct PrimePower {
  std::uint64_t prime;
  std::uint64_t value;
};

/// The coprime prime powers whose product is `number`; none for 1.
std::vector<PrimePower> prime_powers(std::uint64_t number);
std::vector<std::uint64_t> values_of(const std::vector<PrimePower>& powers);

}  // namespace tilecount
