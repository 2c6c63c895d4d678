#pragma once

// FLINT defines macros such as `ulong`, so only the .cpp files of this folder include this header,
// after all others. GMP must come first for FLINT to declare its conversions.
#include <gmpxx.h>

#include <flint/flint.h>
#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>
