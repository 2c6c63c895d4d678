#pragma once

#include <atomic>
#include <optional>

namespace tilecount::app {

/// Raised by Ctrl-C. If the work does not notice within a second, the process ends anyway.
/// A run that `saves` gets all the time it needs, and takes SIGTERM and SIGHUP in the same way.
const std::atomic<bool>& watch_for_interrupt(bool saves);

/// Ends the process with status 3 just after so many seconds, for work inside GMP or FLINT that
/// cannot be polled. Absent cancels that.
void set_last_resort_deadline(std::optional<double> seconds);

/// While it lives, those two wait a little, so that they leave no half of a number behind.
class UnbrokenWrite {
 public:
  UnbrokenWrite();
  ~UnbrokenWrite();
  UnbrokenWrite(const UnbrokenWrite&) = delete;
  UnbrokenWrite& operator=(const UnbrokenWrite&) = delete;
};

}  // namespace tilecount::app
