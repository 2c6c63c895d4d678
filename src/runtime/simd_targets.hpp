#pragma once

// The instruction sets that kernels are compiled for. Include before any header of Highway's.

#if defined(__aarch64__)
// Whatever Highway calls the NEON that the compiler assumes; the name differs between versions.
#define HWY_COMPILE_ONLY_STATIC
// Kernels keep vectors in structures, which the scalable sets do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#else
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_EMU128 | HWY_SCALAR))
#endif
