#pragma once

#include <string>
#include <string_view>

#include "invocation.hpp"
#include "io/problems.hpp"
#include "terminal.hpp"
#include "tilecount/draw.hpp"
#include "tilecount/family.hpp"

namespace tilecount::app {

/// Throws if the request mixes a board's options with a clue grid's.
bool is_about_clues(const Invocation& request);

/// Also writes the puzzle, if `-o FILE.non` asks for that.
FillingProblem read_puzzle(const Invocation& request);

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
Status answer(const Invocation& request, std::string_view text);
Status save_picture(const Invocation& request, std::string_view bytes);

template <class Problem>
void show_trace(const Invocation& request, const Problem& problem) {
  if (request.trace) tell_lines(trace(problem));
}

}  // namespace tilecount::app
