// Elimination's inner loops, in 64-bit integers: for moduli too large for doubles, and for
// processors with no fused multiply-add.

#include "arith/modular.hpp"
#include "methods/determinant/kernel.hpp"

namespace tilecount::determinant {
namespace {

using Word = std::uint64_t;

void run_sums(Rows<Word> rows, std::span<const Sum> sums) {
  const Word modulus = rows.modulus;
  const auto add_signed = [modulus](Word a, Word b, int sign) {
    return add_modulo(a, sign > 0 ? b : modulus - b, modulus);  // the sum is below 2 * modulus
  };
  for (const Sum sum : sums) {
    const Word* left = rows[sum.left];
    const Word* right = rows[sum.right];
    const Word* up = rows[sum.up];
    Word* target = rows[sum.target];
    for (std::size_t i = 0; i < rows.length; ++i) {
      target[i] = add_signed(add_signed(left[i], right[i], sum.right_sign), up[i], sum.up_sign);
    }
  }
}

void clear_column(Rows<Word> rows, std::size_t column, Word factor,
                  std::span<const std::uint32_t> slots) {
  Word* constraint = rows[constraint_slot];
  const FixedFactor scale(factor, rows.modulus);
  for (std::size_t i = 0; i < rows.length; ++i) constraint[i] = scale.times(constraint[i]);
  for (const std::uint32_t slot : slots) {
    Word* row = rows[slot];
    if (row[column] == 0) continue;
    const FixedFactor multiple(rows.modulus - row[column], rows.modulus);
    for (std::size_t i = 0; i < rows.length; ++i) {
      row[i] = add_modulo(row[i], multiple.times(constraint[i]), rows.modulus);
    }
  }
}

}  // namespace

Kernel<Word> word_kernel() { return {&run_sums, &clear_column}; }

}  // namespace tilecount::determinant
