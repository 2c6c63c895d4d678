#include "arguments.hpp"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "io/nonogram/formats.hpp"
#include "io/numbers.hpp"
#include "io/output_file.hpp"
#include "io/tile_file.hpp"
#include "jobs/result.hpp"
#include "runtime/fail.hpp"
#include "stops.hpp"
#include "terminal.hpp"
#include "tilecount/parse.hpp"

namespace tilecount::app {
namespace {

std::vector<std::string> input_paths(const Invocation& request) {
  std::vector<std::string> paths{request.board.value_or(""), request.from_picture.value_or(""),
                                 request.given.value_or(""), request.graph.value_or(""),
                                 request.weights.value_or("")};
  paths.insert(paths.end(), request.more_files.begin(), request.more_files.end());
  for (const Argument& list : {request.tiles, request.rows, request.columns}) {
    const std::string text = list.value_or("");
    for (const std::string_view entry : split(text, ',')) {
      if (!entry.starts_with('@')) continue;
      paths.emplace_back(entry.substr(1));
      paths.emplace_back(TileEntry(entry.substr(1)).name);
    }
  }
  return paths;
}

std::string output_type(const Invocation& request) {
  return lower_case(std::filesystem::path(request.output.value_or("")).extension().string());
}

void require_fit_output(const Invocation& request) {
  const std::string type = output_type(request);
  constexpr std::array other_pictures{".jpg", ".jpeg", ".gif",  ".bmp",
                                      ".pbm", ".tif",  ".tiff", ".webp"};
  if (std::ranges::count(other_pictures, type) > 0 ||
      (!nonogram_format_of(*request.output).empty() && !writes_puzzle(request))) {
    bad_input(
        "cannot write a {} file; a picture is .pdf, .svg or .png, and a puzzle is .non, .xml, .g "
        "or .pattern",
        type);
  }
  for (std::string path : input_paths(request)) {
    if (path == "-") path = "/dev/stdin";
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored) &&
        std::filesystem::equivalent(path, *request.output, ignored)) {
      bad_input("-o names {}, which is being read and would be lost; choose another name", path);
    }
  }
  require_writable(*request.output);
}

}  // namespace

void require_writable_puzzle(const Invocation& request, const Problem& problem) {
  if (!std::holds_alternative<ClueGrid>(problem))
    bad_input("only a nonogram can be written as a {} file", output_type(request));
}

void write_puzzle(const Invocation& request, const Problem& problem) {
  const AnyNonogram& puzzle = std::get<ClueGrid>(problem).puzzle;
  write_file(*request.output, to_file(puzzle, output_type(request).substr(1)));
  if (output_type(request) == ".g" &&
      std::visit([](const auto& any) { return !any.given.empty(); }, puzzle))
    tell(
        "a .g file cannot hold given cells, so these are not in it; keep them for --given, or "
        "write .non or .xml");
}

bool reads_standard_input(const Invocation& request) {
  return std::ranges::any_of(input_paths(request), [](const std::string& path) {
    return path == "-" || path == "/dev/stdin" || path.starts_with("/dev/fd/");
  });
}

std::optional<ImageFormat> image_format(const Invocation& request) {
  return image_format_of(output_type(request));
}

bool writes_puzzle(const Invocation& request) {
  const std::string type = output_type(request);
  return type == ".non" || type == ".xml" || type == ".g" || type == ".pattern";
}

bool goes_to_file(const Invocation& request) {
  return request.output && *request.output != "-" && !writes_puzzle(request);
}

void return_freed_blocks() {
#ifdef M_MMAP_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

Options options_of(const Invocation& request) {
  Options options = parse_options(request);
  if (request.memory) return_freed_blocks();
  if (request.checkpoint == "") bad_input("--checkpoint needs the name of a folder");
  if (request.checkpoint_interval && !request.checkpoint)
    bad_input("--checkpoint-interval needs --checkpoint DIR");
  options.on_notice = [](std::string_view notice) { tell(notice); };
  options.team = request.team;
  const bool draws = request.command == "solve" || request.command == "sample" ||
                     request.command == "odds" || request.command == "draw";
  if (request.command == "draw" && !image_format(request) && !writes_puzzle(request))
    bad_input("draw needs -o FILE, such as puzzle.pdf, .svg or .png");
  if (request.limit && writes_puzzle(request) && request.make_unique)
    bad_input("a file holds one puzzle; leave out --limit");
  if (image_format(request) && (!draws || request.explain || request.json)) {
    bad_input("{} writes text, not pictures; solve, sample and odds draw them",
              request.explain ? "--explain"
              : request.json  ? "--json"
                              : request.command);
  }
  const bool saves = request.checkpoint && !request.explain;
  if (request.output && *request.output != "-") {
    std::error_code reported_later;
    if (saves)
      std::filesystem::create_directories(options.checkpoint, reported_later);  // -o may be there
    require_fit_output(request);
  }
  if (!request.quiet) options.on_progress = show_progress;
  options.interrupt = &watch_for_interrupt(saves);
  if (!saves) set_last_resort_deadline(options.time_limit);
  return options;
}

void send_answer(const Invocation& request, std::string_view text) {
  set_last_resort_deadline(std::nullopt);
  try {
    goes_to_file(request) ? write_file(*request.output, text) : print(text);
  } catch (const Error&) {
    if (goes_to_file(request)) print(text);  // the answer may have taken hours
    throw;
  }
}

void save_picture(const Invocation& request, std::string_view bytes) {
  set_last_resort_deadline(std::nullopt);
  write_file(*request.output, bytes);
}

}  // namespace tilecount::app
