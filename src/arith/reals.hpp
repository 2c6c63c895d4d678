#pragma once

#include <optional>
#include <string>

#include "tilecount/integer.hpp"

namespace tilecount {

enum class Rounding { down, up };

/// Bounds, to about so many bits. The logarithm is the natural one, of a positive number.
Fraction logarithm(const Fraction& value, std::size_t bits, Rounding rounding);
Fraction exponential(const Fraction& value, std::size_t bits, Rounding rounding);

/// With so many digits after the point. Without a rounding, the nearest.
std::string in_decimals(const Fraction& value, std::size_t digits,
                        std::optional<Rounding> rounding = {});

}  // namespace tilecount
