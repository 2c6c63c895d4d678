#include <map>
#include <new>

#include "commands.hpp"
#include "terminal.hpp"
#include "tilecount/error.hpp"

namespace {

int exit_status(tilecount::Error::Kind kind) {
  using enum tilecount::Error::Kind;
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

}  // namespace

int main(int argc, char** argv) {
  using namespace tilecount::app;
  try {
    const std::optional<Request> request = parse_command_line(argc, argv);
    if (!request) return 0;
    const std::map<std::string, Status (*)(const Request&)> commands{
        {"count", run_count},    {"solve", run_solve},       {"sample", run_sample},
        {"odds", run_odds},      {"sequence", run_sequence}, {"recurrence", run_recurrence},
        {"contest", run_contest}};
    return static_cast<int>(commands.at(request->command)(*request));
  } catch (const tilecount::Error& error) {
    tell(error.what());
    return exit_status(error.kind());
  } catch (const std::bad_alloc&) {
    tell("the system has no more memory; a smaller problem or a larger machine would help");
    return 3;
  } catch (const std::exception& error) {
    tell(std::string("internal fault, please report it: ") + error.what());
    return 4;
  }
}
