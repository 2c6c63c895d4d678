// The problem that a request describes, with its files read. Each of these throws where the options
// do not go together.

#pragma once

#include "io/request.hpp"
#include "tilecount/family.hpp"

namespace tilecount {

bool asks_for_clues(const Request& request);

TilingProblem tiling_problem(const Request& request);
Family family_of(const Request& request);
FillingProblem filling_problem(const Request& request);

}  // namespace tilecount
