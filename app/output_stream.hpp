#pragma once

#include <fstream>
#include <string>
#include <string_view>

#include "request.hpp"

namespace tilecount::app {

/// An answer that comes bit by bit, each flushed at once so that a stopped run keeps it. An older
/// file of the same name stays as it is until `finish`; till then the bits go to NAME.partial.
class OutputStream {
 public:
  explicit OutputStream(const Request& request);
  ~OutputStream();
  OutputStream(const OutputStream&) = delete;
  OutputStream& operator=(const OutputStream&) = delete;

  void write(std::string_view text);
  void finish();

 private:
  std::string target_;  // empty for standard output
  std::string path_;
  std::ofstream file_;
};

}  // namespace tilecount::app
