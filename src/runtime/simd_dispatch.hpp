#pragma once

// Include after <hwy/highway.h>, in a file that Highway compiles once for each target.

#include "runtime/machine.hpp"

#if defined(__aarch64__)
static_assert(HWY_STATIC_TARGET != HWY_SCALAR && HWY_STATIC_TARGET != HWY_EMU128,
              "Highway did not find NEON, and the kernels would be scalar");
#endif

namespace tilecount {

/// A target that was not compiled is null, as when the compiler's baseline is already higher.
template <class Function>
Function choose_target(Simd simd, std::type_identity_t<Function> avx512,
                       std::type_identity_t<Function> avx2, Function baseline) {
  if (simd == Simd::avx512 && avx512 != nullptr) return avx512;
  if (simd != Simd::baseline && avx2 != nullptr) return avx2;
  return baseline;
}

}  // namespace tilecount

/// The version of `function` for the instruction set `simd`.
#define TILECOUNT_FOR_TARGET(simd, function)                                             \
  ::tilecount::choose_target(simd, HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), \
                             &HWY_STATIC_DISPATCH(function))
