#include "count_files.hpp"

#include <filesystem>

#include "arguments.hpp"
#include "jobs/answer.hpp"
#include "json.hpp"
#include "output_stream.hpp"
#include "report.hpp"
#include "runtime/fail.hpp"
#include "stops.hpp"
#include "terminal.hpp"

namespace tilecount::app {
namespace {

// Words that were meant to stand in quotes are a mistake of usage, and not so many missing files.
void require_files(const Invocation& request) {
  for (const std::string& word : request.more_files) {
    std::error_code ignored;
    if (std::filesystem::exists(word, ignored) || word.find_first_of("./") != word.npos) continue;
    bad_input(
        "'{}' was not expected; only files come several at once, and a list of clues goes in "
        "quotes; see tilecount count --help",
        word);
  }
  if (reads_standard_input(request))
    bad_input("standard input cannot be read when several files are counted");
  if (request.by || request.explain || request.trace || request.checkpoint ||
      writes_puzzle(request))
    bad_input(
        "--by, --explain, --trace, --checkpoint and writing a puzzle take one file at a time");
}

std::string line_for(const Invocation& request, const std::string& path, const Options& options) {
  std::string line;
  answer(request, problem_of(request), options, [&](const Result& result) {
    line = report(std::get<Count>(result.value), options, request.json);
  });
  return request.json ? fmt::format("{{\"file\":{},{}", dumped(path), line.substr(1))
                      : fmt::format("{}: {}", printable(path), line);
}

}  // namespace

Status count_files(Invocation request) {
  require_files(request);
  const Options options = options_of(request);
  std::vector<std::string> paths = request.more_files;
  paths.insert(paths.begin(), request.board.value());
  OutputStream output(request);
  Status worst = Status::answered;
  for (const std::string& path : paths) {
    request.board = path;
    set_last_resort_deadline(options.time_limit);
    std::string line;
    try {
      line = line_for(request, path, options);
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
      const std::string message = error.what();
      tell(message.find(path) == message.npos ? fmt::format("{}: {}", path, message) : message);
      worst = std::max(worst, status_of(error));
    }
    set_last_resort_deadline(std::nullopt);
    output.write(line);
  }
  output.finish();
  return worst;
}

}  // namespace tilecount::app
