#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tilecount/options.hpp"

namespace tilecount::app {

using Argument = std::optional<std::string>;

/// The command line, as typed.
struct Request {
  std::string command;
  std::string contest;

  Argument board;
  Argument cells;
  std::vector<std::string> blocks;
  Argument wrap;
  Argument tiles;
  Argument moves;
  Argument by;
  Argument range;
  bool up_to_symmetry = false;

  Argument clues;
  Argument rows;
  Argument columns;
  Argument format;
  Argument from_picture;
  Argument given;

  Argument limit;
  bool all = false;
  bool unique = false;
  Argument samples;
  Argument seed;
  bool exact = false;
  bool trace = false;

  Argument modulus;
  Argument method;
  Argument threads;
  Argument memory;
  Argument time_limit;
  Argument simd;
  Argument order;
  Argument checkpoint;
  Argument checkpoint_interval;
  Argument output;
  bool explain = false;
  bool check = false;
  bool json = false;
  bool quiet = false;

  Team* team = nullptr;  ///< Where several ranks share the work.
};

/// Failures are exceptions.
enum class Status { answered = 0, no_way = 1 };

/// Absent once it has printed the help or the version. Throws on bad usage.
std::optional<Request> parse_command_line(int argc, const char* const* argv);

}  // namespace tilecount::app
