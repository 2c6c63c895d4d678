#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "arith/primes.hpp"
#include "runtime/context.hpp"
#include "tilecount/integer.hpp"

namespace tilecount {

/// The least non-negative integer with these residues. The moduli must be coprime in pairs.
Integer chinese_remainder(std::span<const std::uint64_t> residues,
                          std::span<const std::uint64_t> moduli, Context& context);

/// Roughly how long it takes to find the primes for so many bits, and to combine their residues.
double remainder_seconds(double bits, const Context& context);
double remainder_bytes(double bits);

/// Calls `residue_of(modulus)` for each modulus, on at most `workers` threads, and
/// combines the results.
Integer from_residues(const std::vector<PrimePower>& moduli, unsigned workers, Context& context,
                      const std::function<std::uint64_t(const PrimePower&)>& residue_of);

std::vector<PrimePower> as_prime_powers(const std::vector<std::uint64_t>& primes);

}  // namespace tilecount
