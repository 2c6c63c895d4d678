#pragma once

#include "methods/method.hpp"
#include "model/family.hpp"
#include "tilecount/family.hpp"

namespace tilecount {

/// In a checkpoint: the prefix of the records of a strip's sweep, and the one that names its
/// method.
inline constexpr const char* sweep_records = "sweep/";
inline constexpr const char* source_record = "sweep/method";

/// Where `terms.run` is empty, each term is counted alone. `member` is the family's long one, or
/// null. The context must outlive the offer.
Offer choose_source(const Family& family, const Scope& scope, Task* member, Range range,
                    const Options& options, Context& context);

}  // namespace tilecount
