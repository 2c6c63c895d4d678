#pragma once

#include "methods/method.hpp"
#include "methods/pfaffian/count.hpp"

namespace tilecount::pfaffian {

enum class Purpose { count, samples, odds };

/// Of a cover: the graph, its drawing and its order.
inline constexpr double bytes_per_entry = 100;

/// Each adds to an offer what that use of the Pfaffians costs, and the first the means too.
void price_count(Offer& offer, const std::shared_ptr<const Pfaffians>& all, Modulus modulus,
                 const Context& context);
void price_ways(Offer& offer, const Pfaffians& all, Purpose purpose, const Context& context);

}  // namespace tilecount::pfaffian
