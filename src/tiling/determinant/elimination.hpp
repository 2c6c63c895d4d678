#pragma once

#include <cstdint>

#include "arith/primes.hpp"
#include "runtime/context.hpp"
#include "tiling/determinant/program.hpp"

namespace tilecount::determinant {

/// The bytes that one call of `count_modulo` takes.
double elimination_bytes(const Program& program);

/// The count modulo a prime power. Reports `share` of the stage as progress.
std::uint64_t count_modulo(const Program& program, const PrimePower& modulus, double share,
                           Context& context);

}  // namespace tilecount::determinant
