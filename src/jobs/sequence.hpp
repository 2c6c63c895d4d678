#pragma once

#include "jobs/saved_terms.hpp"

namespace tilecount {

/// Throws unless the range rises, and its first and last members are sound.
void require_valid(const Family& family, const std::optional<std::string>& by, Range range,
                   Modulus modulus);

/// Counts those of the range that `terms` still lacks.
void add_terms(const Family& family, const std::optional<std::string>& by, Range range,
               SavedTerms& terms, Context& context);

}  // namespace tilecount
