#pragma once

// Python ends a daemon thread by pthread_exit when it asks for the lock during shutdown. That
// unwinds the stack, and aborts the process at the first destructor or catch-all on the way. So
// such a thread sleeps until the process is gone, as it does by itself from Python 3.14 on.

#include <Python.h>
#include <cxxabi.h>
#include <unistd.h>

#include <utility>

namespace tilecount::python {

template <class Action>
void sleep_if_ended_in(const Action& action) {
  try {
    action();
  } catch (const abi::__forced_unwind&) {
    while (true) pause();
  }
}

/// Lets other threads run Python for as long as it lives.
class Unlocked {
 public:
  Unlocked() : outer_(std::exchange(state, PyEval_SaveThread())) {}
  ~Unlocked() {
    sleep_if_ended_in([&] { PyEval_RestoreThread(std::exchange(state, outer_)); });
  }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;

  /// For callbacks, on the thread that let go of the lock.
  template <class Action>
  static void with_lock(const Action& action) {
    struct Release {
      ~Release() { PyEval_SaveThread(); }
    };
    sleep_if_ended_in([] { PyEval_RestoreThread(state); });
    const Release release;
    sleep_if_ended_in(action);
  }

 private:
  static inline thread_local PyThreadState* state = nullptr;
  PyThreadState* outer_;
};

}  // namespace tilecount::python
