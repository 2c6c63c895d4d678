#include "terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "io/output_file.hpp"
#include "io/text.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount::app {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

std::atomic<bool> interrupted = false;
std::atomic<bool> progress_is_shown = false;
std::atomic<bool> is_silent = false;
std::atomic<bool> may_give_up = false;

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

extern "C" void give_up(int) {
  clear_progress();
  write_to_error(interrupted
                     ? "tilecount: interrupted\n"
                     : "tilecount: stopped at the time limit; a longer --time-limit helps\n");
  _exit(interrupted ? 130 : 3);
}

extern "C" void on_interrupt(int signal) {
  if (interrupted.exchange(true)) give_up(signal);
  alarm(1);
}

// A launcher may send one signal twice, so a second counts only after a while.
extern "C" void on_interrupt_while_saving(int signal) {
  if (may_give_up && signal == SIGINT) give_up(signal);
  if (!interrupted.exchange(true)) alarm(1);
}

extern "C" void on_slow_save(int) {
  may_give_up = true;
  clear_progress();
  write_to_error("tilecount: saving; Ctrl-C again quits at once, and keeps the last checkpoint\n");
}

}  // namespace

void fall_silent() { is_silent = true; }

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
  std::string line = fmt::format("{}{} {:.0f}%, {}", erase_line,
                                 progress.method.empty() ? "planning" : progress.method,
                                 100 * progress.fraction, format_seconds(progress.seconds));
  if (const double gained = progress.fraction - progress.resumed; gained > 0.01) {
    const double left = progress.seconds * (1 - progress.fraction) / gained;
    line += fmt::format(", about {} left", format_seconds(std::max(left, 1.0)));
  }
  progress_is_shown = true;
  write_to_error(line);
}

const std::atomic<bool>& watch_for_interrupt(bool saves) {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // so that the write fails, with a message
  static_cast<void>(std::signal(SIGALRM, saves ? on_slow_save : give_up));
  static_cast<void>(std::signal(SIGINT, saves ? on_interrupt_while_saving : on_interrupt));
  if (!saves) return interrupted;
  static_cast<void>(std::signal(SIGTERM, on_interrupt_while_saving));
  if (std::signal(SIGHUP, on_interrupt_while_saving) == SIG_IGN) {
    static_cast<void>(std::signal(SIGHUP, SIG_IGN));  // under nohup
  }
  return interrupted;
}

void set_last_resort_deadline(std::optional<double> seconds) {
  if (!interrupted) alarm(seconds ? static_cast<unsigned>(std::min(*seconds, 1e9)) + 2 : 0);
}

}  // namespace tilecount::app
