// Elimination's inner loops, in doubles. A vector unit multiplies doubles far faster than 64-bit
// integers, and a fused multiply-add gives the rounding error of a product exactly. So residues
// below 2^50 can be multiplied and reduced with no digit lost.

#include "methods/determinant/kernel.hpp"

#include "runtime/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/determinant/double_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/simd_dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilecount::determinant::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, row_unit>;
using Vector = hn::Vec<Tag>;

/// Arithmetic modulo M < 2^50 on integers held exactly in doubles.
struct Field {
  Vector modulus;
  Vector reciprocal;
  Vector rounder;  // adding it to a number below 2^51 in size rounds that to an integer

  [[nodiscard]] HWY_INLINE Vector quotient(Vector value) const {
    return hn::Sub(hn::MulAdd(value, reciprocal, rounder), rounder);
  }

  // For |value| <= 2.25 M the quotient is off by under 0.501, so the result is within 0.501 M.
  [[nodiscard]] HWY_INLINE Vector reduce(Vector value) const {
    return hn::NegMulAdd(quotient(value), modulus, value);
  }

  // Needs |a b| <= 0.57 M^2 and |c| <= 0.75 M. The product is exactly high + low. Three roundings
  // of 2^-53 each put the quotient off by at most 0.5 + 3 * 0.57 * 2^-3 < 0.72, so the result is
  // within 0.75 M, and every sum on the way is an integer below 2^53.
  [[nodiscard]] HWY_INLINE Vector multiply_add(Vector a, Vector b, Vector c) const {
    const Vector high = hn::Mul(a, b);
    const Vector low = hn::MulSub(a, b, high);
    return hn::Add(hn::NegMulAdd(quotient(hn::Add(high, c)), modulus, high), hn::Add(low, c));
  }
};

HWY_INLINE Field field_of(std::uint64_t modulus) {
  const auto value = static_cast<double>(modulus);
  return {hn::Set(Tag(), value), hn::Set(Tag(), 1 / value), hn::Set(Tag(), 0x1.8p52)};
}

void run_sums(Rows<double> rows, std::span<const Sum> sums) {
  const Tag tag;
  const Field field = field_of(rows.modulus);
  for (const Sum& sum : sums) {
    const double* left = rows[sum.left];
    const double* right = rows[sum.right];
    const double* up = rows[sum.up];
    double* target = rows[sum.target];
    const Vector right_sign = hn::Set(tag, sum.right_sign);
    const Vector up_sign = hn::Set(tag, sum.up_sign);
    for (std::size_t i = 0; i < rows.length; i += hn::Lanes(tag)) {
      const Vector beside =
          hn::MulAdd(hn::Load(tag, right + i), right_sign, hn::Load(tag, left + i));
      hn::Store(field.reduce(hn::MulAdd(hn::Load(tag, up + i), up_sign, beside)), tag, target + i);
    }
  }
}

void clear_column(Rows<double> rows, std::size_t column, std::uint64_t factor,
                  std::span<const std::uint32_t> slots) {
  const Tag tag;
  const Field field = field_of(rows.modulus);
  double* constraint = rows[constraint_slot];
  const Vector scale = field.reduce(hn::Set(tag, static_cast<double>(factor)));
  for (std::size_t i = 0; i < rows.length; i += hn::Lanes(tag)) {
    hn::Store(field.multiply_add(hn::Load(tag, constraint + i), scale, hn::Zero(tag)), tag,
              constraint + i);
  }
  for (const std::uint32_t slot : slots) {
    double* row = rows[slot];
    if (row[column] == 0) continue;
    const Vector multiple = hn::Set(tag, -row[column]);
    for (std::size_t i = 0; i < rows.length; i += hn::Lanes(tag)) {
      hn::Store(field.multiply_add(hn::Load(tag, constraint + i), multiple, hn::Load(tag, row + i)),
                tag, row + i);
    }
  }
}

std::optional<Kernel<double>> kernel() {
  if (HWY_NATIVE_FMA == 0) return std::nullopt;
  return Kernel<double>{&run_sums, &clear_column};
}

}  // namespace tilecount::determinant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecount::determinant {

std::optional<Kernel<double>> double_kernel(Simd simd) {
  return TILECOUNT_FOR_TARGET(simd, kernel)();
}

}  // namespace tilecount::determinant
#endif
