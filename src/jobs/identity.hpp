#pragma once

#include <optional>

#include "checkpoint/manifest.hpp"
#include "model/weighing.hpp"
#include "tilecount/family.hpp"

namespace tilecount {

/// What a count's checkpoint belongs to: all that the answer depends on.
Identity identity_of(const TilingProblem& problem, const Weighing& weighing, Modulus modulus);

/// The same for a sequence from this N on, however far it goes.
Identity identity_of(const Family& family, std::uint64_t first, std::optional<std::string_view> by,
                     const Options& options);

/// A table's terms are saved in an order that depends on its whole range.
Identity identity_of(const TableFamily& table, Range range, TableOrder order,
                     std::optional<std::string_view> by, const Options& options);

Identity identity_of(const FillingProblem& problem, Modulus modulus);
Identity identity_of(const ColourNonogram& problem, Modulus modulus);

}  // namespace tilecount
