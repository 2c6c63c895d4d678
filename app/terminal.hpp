#pragma once

#include <string_view>

#include "tilecount/count.hpp"

namespace tilecount::app {

/// From now on nothing here writes anything. For all ranks but the first.
void fall_silent();

/// One line on standard error, after the program's name. Users' text in it stays text.
void tell(std::string_view message);
/// A line as it is, in a way that is safe in a signal handler.
void tell_from_handler(std::string_view line);
/// As `tell`, for whole lines, with no name before them.
void tell_lines(std::string_view text);
/// The notes on an answer, and how it was checked.
void tell(const Provenance& provenance);

/// Writes to standard output, and throws if that fails. A closed pipe ends the process quietly.
void print(std::string_view text);
/// Closes standard output, and throws if that fails.
void finish_printing();

/// Whether standard output is a terminal, and NO_COLOR is not set.
bool wants_colour();

/// After the first second, keeps a line on standard error up to date. The next output clears it.
void show_progress(const Progress& progress);

}  // namespace tilecount::app
