#pragma once

#include <stdexcept>
#include <string>

namespace tilecount {

/// The one exception that the library throws, besides std::bad_alloc.
class Error : public std::runtime_error {
 public:
  enum class Kind {
    bad_input,    ///< The problem or an option makes no sense; the message names the cure.
    limit,        ///< Past a limit of size, memory or time; the message says what would help.
    fault,        ///< Two counts disagreed, or the library caught itself in an error.
    interrupted,  ///< `Options::interrupt` was raised.
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] Kind kind() const noexcept { return kind_; }

 private:
  Kind kind_;
};

}  // namespace tilecount
