#include "front.hpp"

#include <cstdlib>
#include <map>
#include <new>

#include "arguments.hpp"
#include "arith/allocation.hpp"
#include "commands.hpp"
#include "stops.hpp"
#include "terminal.hpp"
#include "tilecount/error.hpp"

namespace tilecount::app {
namespace {

constexpr std::string_view no_more_memory =
    "tilecount: the system has no more memory; a smaller problem or a larger machine would help\n";

int exit_status(Error::Kind kind) {
  using enum Error::Kind;
  switch (kind) {
    case bad_input:
      return 2;
    case limit:
      return 3;
    case interrupted:
      return 130;
    case fault:
      break;
  }
  return 4;
}

// A launcher gives standard input to the first rank alone.
bool can_be_shared(const Invocation& request) {
  const bool counts = request.command == "count" || request.command == "sequence";
  return counts && !reads_standard_input(request) && !is_about_clues(request);
}

Status dispatch(int argc, const char* const* argv, Team& team) {
  std::optional<Invocation> request = parse_command_line(argc, argv);
  if (!request) return Status::answered;
  if (team.size() > 1 && can_be_shared(*request)) request->team = &team;
  if (team.size() > 1 && request->team == nullptr) {
    if (team.rank() > 0) return Status::answered;
    tell("one rank does this alone; ranks share count and sequence, on a board not piped in");
  }
  if (team.rank() > 0) request->output.reset();
  const std::map<std::string, Status (*)(const Invocation&)> commands{
      {"count", run_count},    {"solve", run_solve},       {"sample", run_sample},
      {"odds", run_odds},      {"sequence", run_sequence}, {"recurrence", run_recurrence},
      {"contest", run_contest}};
  return commands.at(request->command)(*request);
}

}  // namespace

int run(int argc, const char* const* argv, Team& team) {
  if (team.rank() > 0) fall_silent();
  on_refused_allocation([] {
    tell_from_handler(no_more_memory);
    std::_Exit(3);
  });
  try {
    Status status = Status::answered;
    team.together([&] { status = dispatch(argc, argv, team); });
    finish_printing();
    return static_cast<int>(status);
  } catch (const Error& error) {
    set_last_resort_deadline(std::nullopt);
    tell(error.what());
    return exit_status(error.kind());
  } catch (const std::bad_alloc&) {
    tell_from_handler(no_more_memory);
    return 3;
  } catch (const std::exception& error) {
    tell(std::string("internal fault, please report it: ") + error.what());
    return 4;
  }
}

}  // namespace tilecount::app
