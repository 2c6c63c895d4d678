#pragma once

#include "io/request.hpp"

namespace tilecount::app {

/// The command line, as typed: a request, and what the command is to do with it.
struct Invocation : Request {
  std::string command;
  std::string contest;

  Argument by;
  Argument range;
  Argument limit;
  bool all = false;
  bool unique = false;
  Argument samples;
  Argument seed;
  bool exact = false;
  bool trace = false;

  Argument output;
  bool explain = false;
  bool json = false;
  bool quiet = false;

  Team* team = nullptr;  ///< Where several ranks share the work.
};

/// Failures are exceptions.
enum class Status { answered = 0, no_way = 1 };

/// Absent once it has printed the help or the version. Throws on bad usage.
std::optional<Invocation> parse_command_line(int argc, const char* const* argv);

}  // namespace tilecount::app
