#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "io/text.hpp"
#include "tilecount/integer.hpp"

namespace tilecount {

/// As parse_number, but absent where the text is no number. Still throws above 2^63.
std::optional<std::uint64_t> as_number(std::string_view text);

/// As parse_number; messages start with `what`, such as "--mod".
std::uint64_t parse_number(std::string_view text, std::string_view what);

/// The sides of "3x4" or "3x4x5"; empty if the text is not of that form.
std::vector<std::uint64_t> as_sides(std::string_view text);

inline constexpr std::size_t most_length_digits = 100'000;

/// Sides, or one number, with N in place of the one that is above 2^63.
struct FarSide {
  std::string family;
  Integer length;  ///< Past `most_length_digits`, it may be less than the text says.
};
std::optional<FarSide> with_far_side(std::string_view text);

unsigned parse_threads(std::string_view text);

/// "512M", "8G" or "1.5GB", in powers of 1024; a bare number is bytes.
std::uint64_t parse_bytes(std::string_view text);

/// "90s", "250ms", "5m", "2h" or "1d"; a bare number is seconds.
double parse_seconds(std::string_view text, std::string_view option = "--time-limit");

/// Numbers separated by blanks, commas, semicolons, slashes or line breaks, perhaps in brackets.
std::vector<std::uint64_t> parse_number_list(const Text& text);

}  // namespace tilecount
