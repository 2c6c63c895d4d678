#pragma once

#include <gmpxx.h>

namespace tilecount {

/// An integer of any length.
using Integer = mpz_class;

}  // namespace tilecount
