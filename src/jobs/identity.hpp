#pragma once

#include <optional>

#include "checkpoint/manifest.hpp"
#include "instance/task.hpp"
#include "tilecount/family.hpp"

namespace tilecount {

/// What a count's checkpoint belongs to: all that the answer depends on.
Identity identity_of(const TilingProblem& problem, const Task& task);

/// The same for a sequence from this N on, however far it goes.
Identity identity_of(const Family& family, std::uint64_t first, std::optional<std::string_view> by,
                     const Options& options);

}  // namespace tilecount
