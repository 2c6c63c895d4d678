#pragma once

#include "methods/method.hpp"
#include "methods/pfaffian/count.hpp"

namespace tilecount::pfaffian {

/// The first so many edges are placements. The context must outlive the result.
Distribution distribution_of(const std::shared_ptr<const Pfaffians>& all, std::size_t placements,
                             Context& context);

}  // namespace tilecount::pfaffian
