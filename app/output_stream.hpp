#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "invocation.hpp"
#include "io/output_file.hpp"

namespace tilecount::app {

/// An answer that comes bit by bit, each written at once and whole, so that a stopped run keeps it.
class OutputStream {
 public:
  explicit OutputStream(const Invocation& request);
  ~OutputStream();
  OutputStream(const OutputStream&) = delete;
  OutputStream& operator=(const OutputStream&) = delete;

  void write(std::string_view text);
  void finish();

 private:
  Argument path_;  // absent for standard output
  std::optional<OutputFile> file_;
};

}  // namespace tilecount::app
