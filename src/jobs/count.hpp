#pragma once

#include "model/weighing.hpp"
#include "runtime/context.hpp"

namespace tilecount {

/// As `count` and `count_by`, but as one of many under the limits of one context.
Totals count_totals(const TilingProblem& problem, const Scope& scope, const Options& options,
                    Context& context);

/// What a method's counts for this problem come to. It may take another count to tell a sum of 0
/// from no way at all.
Totals totals_for(const TilingProblem& problem, const Weighing& weighing, Counts counts,
                  Modulus modulus, Context& context);

}  // namespace tilecount
