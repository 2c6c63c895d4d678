#include "terminal.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "io/output_file.hpp"
#include "io/text.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"
#include "stops.hpp"

namespace tilecount::app {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

std::atomic<bool> progress_is_shown = false;
std::atomic<bool> is_silent = false;

// Safe in a signal handler.
void write_to_error(std::string_view text) {
  if (is_silent) return;
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

void clear_progress() {
  if (progress_is_shown.exchange(false)) write_to_error(erase_line);
}

void require_printed(int error) {
  if (error == EPIPE) _exit(0);
  if (error != 0) bad_input("cannot write the answer: {}", std::generic_category().message(error));
}

}  // namespace

void fall_silent() { is_silent = true; }

void tell_from_handler(std::string_view line) {
  clear_progress();
  write_to_error(line);
}

void tell(std::string_view message) {
  clear_progress();
  write_to_error(fmt::format("tilecount: {}\n", printable(message)));
}

void tell_lines(std::string_view text) {
  clear_progress();
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    write_to_error(printable(text.substr(0, end)) + '\n');
    text.remove_prefix(end + 1);
  }
}

void tell(const Provenance& provenance) {
  for (const std::string& note : provenance.notes) tell(note);
  if (!provenance.checked_by.empty()) tell("confirmed by " + provenance.checked_by);
}

void print(std::string_view text) {
  if (is_silent) return;
  clear_progress();
  const UnbrokenWrite unbroken;
  require_printed(write_whole(STDOUT_FILENO, text));
}

// A network file system may report a failed write only here.
void finish_printing() {
  if (close(STDOUT_FILENO) != 0 && errno != EBADF) require_printed(errno);
}

bool wants_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  return (no_colour == nullptr || *no_colour == '\0') && isatty(STDOUT_FILENO) != 0;
}

void show_progress(const Progress& progress) {
  if (progress.seconds < 1 || isatty(STDERR_FILENO) == 0) return;
  progress_is_shown = true;
  write_to_error(std::string(erase_line) + format_progress(progress));
}

}  // namespace tilecount::app
