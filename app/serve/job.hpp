// One request from the page, which a process of its own answers. docs/page.md has the format.

#pragma once

#include <string>
#include <string_view>

#include "tilecount/options.hpp"

namespace tilecount::app {

/// Writes the answer to standard output, as lines of JSON, and ends the process. The first line is
/// an error if the request is refused. `limits` must have a memory and a time limit.
[[noreturn]] void run_job(std::string_view body, const Options& limits);

bool is_error_line(std::string_view line);
std::string error_line(std::string_view message);

}  // namespace tilecount::app
