#pragma once

#include <cstdint>

#include "runtime/machine.hpp"

namespace tilecount::pfaffian {

/// Rows have room for a whole multiple of this many entries, and what lies past their end may
/// change.
inline constexpr std::size_t row_unit = 8;

/// Where a row starts in a matrix that holds only the entries below its diagonal.
constexpr std::size_t start_of(std::size_t row) {
  const std::size_t units = row / row_unit;
  return (units + 1) * row_unit * (units * row_unit / 2 + row % row_unit);
}

/// Moduli up to 2^this are narrow. Their entries are reduced only modulo 2^32 times as much, which
/// takes no division, and runs in vectors.
inline constexpr int narrow_bits = 31;

constexpr bool is_narrow(std::uint64_t modulus) {
  return modulus <= std::uint64_t{1} << narrow_bits;
}

/// Adds p[i] q[j] - q[i] p[j] to entry j of row i, for all j < i and first <= i < rows. All of p
/// and q are reduced.
using Update = void (*)(std::uint64_t* entries, std::size_t first, std::size_t rows,
                        const std::uint64_t* p, const std::uint64_t* q, std::uint64_t modulus);

Update update_for(std::uint64_t modulus, Simd simd);

}  // namespace tilecount::pfaffian
