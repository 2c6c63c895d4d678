#include "stops.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "terminal.hpp"

namespace tilecount::app {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> may_give_up = false;
std::atomic<bool> output_is_taken = false;  // by a write, or by the end of the process
std::atomic<bool> has_waited_for_output = false;

// It waits only once, as the reader of a pipe may never come.
extern "C" void give_up(int) {
  if (output_is_taken.exchange(true) && !has_waited_for_output.exchange(true)) {
    alarm(1);
    return;
  }
  tell_from_handler(interrupted
                        ? "tilecount: interrupted\n"
                        : "tilecount: stopped at the time limit; a longer --time-limit helps\n");
  _exit(interrupted ? 130 : 3);
}

extern "C" void on_interrupt(int signal) {
  if (interrupted.exchange(true)) return give_up(signal);
  alarm(1);
}

// A launcher may send one signal twice, so a second counts only after a while.
extern "C" void on_interrupt_while_saving(int signal) {
  if (may_give_up && signal == SIGINT) return give_up(signal);
  if (!interrupted.exchange(true)) alarm(1);
}

extern "C" void on_slow_save(int) {
  may_give_up = true;
  tell_from_handler(
      "tilecount: saving; Ctrl-C again quits at once, and keeps the last checkpoint\n");
}

}  // namespace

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
  if (interrupted) return;
  // Work that is polled should end first, as it has more to tell.
  const double grace = std::min(0.2 + seconds.value_or(0) / 20, 2.0);
  const auto microseconds = seconds ? static_cast<long>(1e6 * std::min(*seconds + grace, 1e9)) : 0;
  const itimerval timer{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

UnbrokenWrite::UnbrokenWrite() {
  while (output_is_taken.exchange(true)) pause();  // another thread is ending the process
}

UnbrokenWrite::~UnbrokenWrite() { output_is_taken = false; }

}  // namespace tilecount::app
