#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tilecount/integer.hpp"

namespace tilecount {

bool is_prime(std::uint64_t number);

/// The largest prime below `limit`, which must be at least 3.
std::uint64_t prime_below(std::uint64_t limit);

/// The largest primes below 2^prime_bits, as many as make their product exceed 2^bits.
std::vector<std::uint64_t> primes_for(double bits, int prime_bits);

/// The least non-negative integer with these residues. There must be a modulus or more, coprime in
/// pairs.
Integer chinese_remainder(std::span<const std::uint64_t> residues,
                          std::span<const std::uint64_t> moduli);

}  // namespace tilecount
