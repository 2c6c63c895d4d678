#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "methods/determinant/program.hpp"
#include "runtime/machine.hpp"

namespace tilecount::determinant {

/// Rows are worked on in whole multiples of this many coefficients.
inline constexpr std::size_t row_unit = 8;

/// A row of coefficients for each slot.
template <class Entry>
struct Rows {
  Entry* entries;
  std::size_t stride;
  std::size_t length;  ///< In use; a multiple of `row_unit`.
  std::uint64_t modulus;

  Entry* operator[](std::size_t slot) const { return entries + slot * stride; }
};

/// The inner loops. In words, an entry is a residue. In doubles, it is any integer of its class
/// that is at most 0.75 times the modulus in size.
template <class Entry>
struct Kernel {
  void (*run_sums)(Rows<Entry> rows, std::span<const Sum> sums);
  /// Multiplies the constraint by `factor`, a residue that must make its entry at `column` 1, and
  /// takes from each of `slots` the multiple of it that clears that column.
  void (*clear_column)(Rows<Entry> rows, std::size_t column, std::uint64_t factor,
                       std::span<const std::uint32_t> slots);
};

/// Moduli in doubles must be below 2^double_bits.
inline constexpr int double_bits = 50;

/// Absent where the instruction set has no fused multiply-add, without which products are inexact.
std::optional<Kernel<double>> double_kernel(Simd simd);
/// For any modulus up to 2^63.
Kernel<std::uint64_t> word_kernel();

}  // namespace tilecount::determinant
