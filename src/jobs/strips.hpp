#pragma once

#include "model/family.hpp"

namespace tilecount {

/// For a question about all the members of a strip. Throws, with the reason, if there is none.
LongMember require_strip(const Family& family, const Options& options, std::string_view question);

/// The cells that each unit of N adds to a strip.
Integer cells_per_term(const Family& family, const Series& series);

}  // namespace tilecount
