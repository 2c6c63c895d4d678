#include "front.hpp"

#include <cstdlib>
#include <new>
#include <random>

#include "arguments.hpp"
#include "arith/allocation.hpp"
#include "count_files.hpp"
#include "io/numbers.hpp"
#include "jobs/answer.hpp"
#include "jobs/contest.hpp"
#include "printer.hpp"
#include "runtime/fail.hpp"
#include "serve/server.hpp"
#include "stops.hpp"
#include "terminal.hpp"
#include "tilecount/error.hpp"

namespace tilecount::app {
namespace {

constexpr std::string_view no_more_memory =
    "tilecount: the system has no more memory; a smaller problem or a larger machine would help\n";

// A launcher gives standard input to the first rank alone.
bool can_be_shared(const Invocation& request) {
  const bool counts = request.command == "count" || request.command == "sequence";
  return counts && request.more_files.empty() && !reads_standard_input(request);
}

Status carry_out(Invocation request) {
  Options options = options_of(request);
  const SharedProblem problem = request.command == "contest"
                                    ? read_contest(request.contest, request, options)
                                    : problem_of(request);
  if (writes_puzzle(request)) require_writable_puzzle(request, *problem);
  if (writes_puzzle(request) && !request.make_unique) write_puzzle(request, *problem);
  if (request.trace && !request.explain) tell_lines(trace_of(*problem));
  const bool samples = request.command == "sample" && !request.explain;
  if (samples && parse_number(request.samples.value_or("1"), "-n") == 0)
    bad_input("-n must be at least 1");
  const bool picks_seed = samples && !request.seed;
  if (picks_seed) request.seed = std::to_string(std::random_device()());

  Printer printer(request, options);
  // Plain text names only a few ambiguous cells, unless it marks them in the picture.
  const Effort effort = request.json || image_format(request) || request.from_picture
                            ? Effort::thorough
                            : Effort::brief;
  answer(
      request, problem, options, [&](Result result) { printer.add(std::move(result)); }, effort);
  const Status status = printer.finish();
  if (picks_seed && status == Status::answered && !request.quiet)
    tell(fmt::format("--seed {} draws the same again", *request.seed));
  return status;
}

Status dispatch(int argc, const char* const* argv, Team& team) {
  std::optional<Invocation> request = parse_command_line(argc, argv);
  if (!request) return Status::answered;
  if (team.size() > 1 && can_be_shared(*request)) request->team = &team;
  if (team.size() > 1 && request->team == nullptr) {
    if (team.rank() > 0) return Status::answered;
    tell("one rank does this alone; ranks share count and sequence, on input that is not piped in");
  }
  if (request->command == "serve") {
    serve(*request);
    return Status::answered;
  }
  if (team.rank() > 0) request->output.reset();
  return request->more_files.empty() ? carry_out(std::move(*request))
                                     : count_files(std::move(*request));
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
    return static_cast<int>(status_of(error));
  } catch (const std::bad_alloc&) {
    tell_from_handler(no_more_memory);
    return 3;
  } catch (const std::exception& error) {
    tell(std::string("internal fault, please report it: ") + error.what());
    return 4;
  }
}

}  // namespace tilecount::app
