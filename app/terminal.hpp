#pragma once

#include <atomic>
#include <optional>
#include <string_view>

#include "tilecount/count.hpp"

namespace tilecount::app {

/// One line on standard error, after the program's name. Users' text in it stays text.
void tell(std::string_view message);
/// The notes on an answer, and how it was checked.
void tell(const Provenance& provenance);

/// Writes to standard output, and throws if that fails.
void print(std::string_view text);

/// After the first second, keeps a line on standard error up to date. The next output clears it.
void show_progress(const Progress& progress);

/// Raised by Ctrl-C. If the work does not notice within a second, the process ends anyway.
const std::atomic<bool>& watch_for_interrupt();

/// Ends the process with status 3 shortly after so many seconds, for work inside GMP or FLINT that
/// cannot be polled. Absent cancels that.
void set_last_resort_deadline(std::optional<double> seconds);

}  // namespace tilecount::app
