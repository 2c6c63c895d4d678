#pragma once

#include <fmt/format.h>

#include <utility>

#include "tilecount/error.hpp"

namespace tilecount {

/// A job outgrew its budget, and a way that needs less may yet fit.
class OutOfMemory : public Error {
 public:
  explicit OutOfMemory(const std::string& message) : Error(Kind::limit, message) {}
};

template <class... Args>
[[noreturn]] void bad_input(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Error::Kind::bad_input, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void past_limit(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Error::Kind::limit, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void fault(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Error::Kind::fault, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace tilecount
