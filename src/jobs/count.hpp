#pragma once

#include "runtime/context.hpp"
#include "tilecount/count.hpp"

namespace tilecount {

/// As in the public header, but as one of many counts under the limits of one context.
Count count(const TilingProblem& problem, const Options& options, Context& context);
CountsByCopies count_by(const TilingProblem& problem, std::string_view tile, const Options& options,
                        Context& context);

}  // namespace tilecount
