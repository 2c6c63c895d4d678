#pragma once

#include "jobs/request.hpp"

namespace tilecount::app {

/// The command line, as typed: a request, and what the command is to do with it.
struct Invocation : Request {
  std::string contest;
  bool trace = false;
  Argument output;
  bool json = false;
  bool quiet = false;

  Team* team = nullptr;  ///< Where several ranks share the work.
};

/// Failures are exceptions.
enum class Status { answered = 0, no_way = 1 };

/// Absent once it has printed the help or the version. Throws on bad usage.
std::optional<Invocation> parse_command_line(int argc, const char* const* argv);

}  // namespace tilecount::app
