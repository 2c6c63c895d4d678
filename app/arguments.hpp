#pragma once

#include <string>
#include <string_view>

#include "request.hpp"
#include "tilecount/count.hpp"
#include "tilecount/family.hpp"

namespace tilecount::app {

/// Throws if the request mixes a board's options with a clue grid's.
bool asks_for_clues(const Request& request);

/// Notes on how a picture was read go to standard error.
TilingProblem tiling_problem(const Request& request);
Family family_of(const Request& request);
Board read_picture(const std::string& path, const std::string& cells);
LeadingClues leading_clues(const Request& request);

/// Also starts the watch for Ctrl-C and for the time limit.
Options options_of(const Request& request);

/// Sends the answer to `-o FILE` or to standard output.
void answer(const Request& request, std::string_view text);

}  // namespace tilecount::app
