#pragma once

#include <string>
#include <string_view>

#include "request.hpp"
#include "terminal.hpp"
#include "tilecount/draw.hpp"
#include "tilecount/family.hpp"

namespace tilecount::app {

/// Throws if the request mixes a board's options with a clue grid's.
bool asks_for_clues(const Request& request);

/// Notes on how a picture was read go to standard error.
TilingProblem tiling_problem(const Request& request);
Family family_of(const Request& request);
Board read_picture(const std::string& path, const std::string& cells);
/// Also writes the puzzle, if `-o FILE.non` asks for that.
FillingProblem filling_problem(const Request& request);

bool reads_standard_input(const Request& request);

/// Also starts the watch for Ctrl-C and for the time limit.
Options options_of(const Request& request);

/// Makes large freed blocks go back to the system at once, at the cost of some speed.
void return_freed_blocks();

/// What `-o` asks for.
std::optional<ImageFormat> image_format(const Request& request);
bool writes_puzzle(const Request& request);
bool goes_to_file(const Request& request);

/// Sends the answer to `-o FILE` or to standard output.
Status answer(const Request& request, std::string_view text);
Status save_picture(const Request& request, std::string_view bytes);

template <class Problem>
void show_trace(const Request& request, const Problem& problem) {
  if (request.trace) tell_lines(trace(problem));
}

}  // namespace tilecount::app
