#pragma once

#include "jobs/request.hpp"
#include "tilecount/error.hpp"

namespace tilecount::app {

/// The command line, as typed: a request, and what the command is to do with it.
struct Invocation : Request {
  std::string contest;
  std::vector<std::string> more_files;  ///< To count after the board.
  bool trace = false;
  Argument output;
  bool json = false;
  bool quiet = false;
  Argument port;
  bool no_browser = false;

  Team* team = nullptr;  ///< Where several ranks share the work.
};

enum class Status {
  answered = 0,
  no_way = 1,
  bad_input = 2,
  limit = 3,
  fault = 4,
  interrupted = 130
};

inline Status status_of(const Error& error) {
  switch (error.kind()) {
    case Error::Kind::bad_input:
      return Status::bad_input;
    case Error::Kind::limit:
      return Status::limit;
    case Error::Kind::interrupted:
      return Status::interrupted;
    case Error::Kind::fault:
      break;
  }
  return Status::fault;
}

/// Absent once it has printed the help or the version. Throws on bad usage.
std::optional<Invocation> parse_command_line(int argc, const char* const* argv);

}  // namespace tilecount::app
