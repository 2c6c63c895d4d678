#include "arguments.hpp"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "io/family.hpp"
#include "io/nonogram/formats.hpp"
#include "io/numbers.hpp"
#include "io/output_file.hpp"
#include "runtime/fail.hpp"
#include "stops.hpp"
#include "terminal.hpp"
#include "tilecount/parse.hpp"

namespace tilecount::app {
namespace {

bool names_picture(const std::string& board) {
  if (board == "-") return true;
  if (names_size(board)) return false;
  std::error_code ignored;
  if (std::filesystem::exists(board, ignored) || board.find_first_of("./") != std::string::npos) {
    return true;
  }
  bad_input("'{}' is neither a file nor a size; write a size like 8x8 or aztec:5{}", board,
            board.find('N') == std::string::npos ? "" : ", or use sequence for a family with N");
}

Board board_of(const Request& request) {
  if (!request.board) bad_input("give a board, as in 'tilecount count 8x8', or --clues");
  if (request.cells && request.cells->empty()) bad_input("--cells needs a character or more");
  const bool is_picture = names_picture(*request.board);
  if (request.cells && !is_picture) bad_input("--cells is for pictures, not for a size");
  Board board = is_picture ? read_picture(*request.board, request.cells.value_or(""))
                           : parse_board(*request.board);
  for (const std::string& text : request.blocks) {
    const Cell cell = parse_cell(text, board);
    if (!board.contains(cell)) tell(fmt::format("--block {}: that cell was already missing", text));
    board.block(cell);
  }
  return board;
}

void apply_rules(const Request& request, TilingProblem& problem) {
  if (request.moves) problem.moves = parse_moves(*request.moves);
  if (request.wrap) problem.board.set_wrap(parse_wrap(*request.wrap));
  problem.up_to_symmetry = request.up_to_symmetry;
}

std::vector<std::string> input_paths(const Request& request) {
  std::vector<std::string> paths{request.board.value_or(""), request.from_picture.value_or(""),
                                 request.given.value_or("")};
  for (const Argument& list : {request.tiles, request.rows, request.columns}) {
    const std::string text = list.value_or("");
    for (const std::string_view entry : split(text, ',')) {
      if (!entry.starts_with('@')) continue;
      paths.emplace_back(entry.substr(1));
      paths.emplace_back(entry.substr(1, entry.rfind(':') - 1));  // without limits on copies
    }
  }
  return paths;
}

std::string output_type(const Request& request) {
  return lower_case(std::filesystem::path(request.output.value_or("")).extension().string());
}

void require_fit_output(const Request& request) {
  const std::string type = output_type(request);
  constexpr std::array other_pictures{".jpg", ".jpeg", ".gif",  ".bmp", ".pbm",
                                      ".pdf", ".tif",  ".tiff", ".webp"};
  if (std::ranges::count(other_pictures, type) > 0 ||
      (!nonogram_format_of(*request.output).empty() && type != ".non")) {
    bad_input("cannot write a {} file; a picture is .svg or .png, and a puzzle is .non", type);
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

Board read_picture(const std::string& path, const std::string& cells) {
  Picture picture = parse_picture(read_file(path), {source_name(path), cells});
  for (const std::string& note : picture.notes) tell(note);
  return std::move(picture.board);
}

TilingProblem tiling_problem(const Request& request) {
  TilingProblem problem{board_of(request)};
  TileList list = parse_tile_list(request.tiles.value_or("domino"), problem.board);
  for (const std::string& note : list.notes) tell(note);
  problem.tiles = std::move(list.tiles);
  apply_rules(request, problem);
  return problem;
}

Family family_of(const Request& request) {
  if (!request.board) bad_input("give a family, as in 'tilecount {} 4xN'", request.command);
  const std::string tiles = request.tiles.value_or("domino");
  std::error_code ignored;
  const bool is_picture = *request.board == "-" || request.cells ||
                          std::filesystem::is_regular_file(*request.board, ignored);
  std::vector<std::string> notes;
  Family family = is_picture ? read_family(read_picture(*request.board, request.cells.value_or("")),
                                           tiles, request.blocks, notes)
                             : read_family(*request.board, tiles, request.blocks, notes);
  for (const std::string& note : notes) tell(note);
  apply_rules(request, family.base);
  return family;
}

bool reads_standard_input(const Request& request) {
  return std::ranges::any_of(input_paths(request), [](const std::string& path) {
    return path == "-" || path == "/dev/stdin" || path.starts_with("/dev/fd/");
  });
}

std::optional<ImageFormat> image_format(const Request& request) {
  if (output_type(request) == ".svg") return ImageFormat::svg;
  return output_type(request) == ".png" ? std::optional(ImageFormat::png) : std::nullopt;
}

bool writes_puzzle(const Request& request) { return output_type(request) == ".non"; }

bool goes_to_file(const Request& request) {
  return request.output && *request.output != "-" && !writes_puzzle(request);
}

void return_freed_blocks() {
#ifdef M_MMAP_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

Options options_of(const Request& request) {
  Options options;
  if (request.modulus) options.modulus = parse_number(*request.modulus, "--mod");
  options.method = lower_case(request.method.value_or(""));
  options.simd = lower_case(request.simd.value_or(""));
  options.check = request.check;
  if (request.threads) options.threads = parse_threads(*request.threads);
  if (request.memory) {
    options.memory = parse_bytes(*request.memory);
    return_freed_blocks();
  }
  if (request.time_limit) options.time_limit = parse_seconds(*request.time_limit);
  options.order = lower_case(request.order.value_or(""));
  if (request.checkpoint == "") bad_input("--checkpoint needs the name of a folder");
  options.checkpoint = request.checkpoint.value_or("");
  if (request.checkpoint_interval) {
    if (!request.checkpoint) bad_input("--checkpoint-interval needs --checkpoint DIR");
    options.checkpoint_interval =
        parse_seconds(*request.checkpoint_interval, "--checkpoint-interval");
  }
  options.on_notice = [](std::string_view notice) { tell(notice); };
  options.team = request.team;
  const bool draws =
      request.command == "solve" || request.command == "sample" || request.command == "odds";
  if (image_format(request) && (!draws || request.explain || request.json)) {
    bad_input("{} writes text, not pictures; solve, sample and odds draw them",
              request.explain ? "--explain"
              : request.json  ? "--json"
                              : request.command);
  }
  const bool saves = request.checkpoint && !request.explain && !asks_for_clues(request);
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

Status answer(const Request& request, std::string_view text) {
  set_last_resort_deadline(std::nullopt);
  try {
    goes_to_file(request) ? write_file(*request.output, text) : print(text);
  } catch (const Error&) {
    if (goes_to_file(request)) print(text);  // the answer may have taken hours
    throw;
  }
  return Status::answered;
}

Status save_picture(const Request& request, std::string_view bytes) {
  set_last_resort_deadline(std::nullopt);
  write_file(*request.output, bytes);
  return Status::answered;
}

}  // namespace tilecount::app
