#pragma once

#include <cstdint>

#include "arith/primes.hpp"
#include "checkpoint/residues.hpp"
#include "methods/determinant/program.hpp"

namespace tilecount::determinant {

/// The bytes that one elimination takes.
double elimination_bytes(const Program& program);

/// The count modulo a prime power. It reports `share` of the stage as progress.
std::unique_ptr<ResidueJob> start_elimination(const Program& program, const PrimePower& modulus,
                                              double share, Context& context);

}  // namespace tilecount::determinant
