#pragma once

#include <gmpxx.h>

namespace tilecount {

/// An integer of any length.
using Integer = mpz_class;
/// In lowest terms.
using Fraction = mpq_class;

}  // namespace tilecount
