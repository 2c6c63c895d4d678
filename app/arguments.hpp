#pragma once

#include <string>
#include <string_view>

#include "invocation.hpp"
#include "jobs/result.hpp"

namespace tilecount::app {

bool reads_standard_input(const Invocation& request);

/// Also starts the watch for Ctrl-C and for the time limit.
Options options_of(const Invocation& request);

/// Makes large freed blocks go back to the system at once, at the cost of some speed.
void return_freed_blocks();

/// What `-o` asks for.
std::optional<ImageFormat> image_format(const Invocation& request);
bool writes_puzzle(const Invocation& request);
bool goes_to_file(const Invocation& request);

/// Sends the answer to `-o FILE` or to standard output.
void send_answer(const Invocation& request, std::string_view text);
void save_picture(const Invocation& request, std::string_view bytes);
/// For `-o FILE.non` and the like.
void require_writable_puzzle(const Invocation& request, const Problem& problem);
void write_puzzle(const Invocation& request, const Problem& problem);

}  // namespace tilecount::app
