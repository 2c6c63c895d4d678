#include "arguments.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "io/numbers.hpp"
#include "io/output_file.hpp"
#include "model/describe.hpp"
#include "runtime/context.hpp"
#include "runtime/fail.hpp"
#include "terminal.hpp"
#include "tilecount/parse.hpp"

namespace tilecount::app {
namespace {

bool names_picture(const std::string& board) {
  if (board == "-") return true;
  if (!as_sides(board).empty() || lower_case(board).starts_with("aztec:")) return false;
  std::error_code ignored;
  if (std::filesystem::exists(board, ignored) || board.find_first_of("./") != std::string::npos) {
    return true;
  }
  bad_input("'{}' is neither a file nor a size; write a size like 8x8 or aztec:5{}", board,
            board.find('N') == std::string::npos ? "" : ", or use sequence for a family with N");
}

Cell parse_block(std::string_view text, const Board& board) {
  const std::vector<std::string_view> fields = split(text, ',');
  if (fields.size() != 3 && (fields.size() != 2 || !board.is_flat())) {
    bad_input("--block {}: give the row and the column, and in a box the layer, like {}", text,
              board.is_flat() ? "1,2" : "1,2,3");
  }
  const std::array sides{board.extent().rows, board.extent().columns, board.extent().layers};
  std::array<std::int64_t, 3> position{};
  for (std::size_t axis = 0; axis < fields.size(); ++axis) {
    const bool from_end = fields[axis].starts_with('-');
    const std::uint64_t number = parse_number(fields[axis].substr(from_end ? 1 : 0), "--block");
    if (number == 0 || number > sides[axis]) {
      bad_input("--block {} is outside the {} board; count from 1, or from -1 at the far end", text,
                describe(board.extent()));
    }
    position[axis] = static_cast<std::int64_t>(from_end ? sides[axis] - number : number - 1);
  }
  return {position[0], position[1], position[2]};
}

Board board_of(const Request& request) {
  if (!request.board) bad_input("give a board, as in 'tilecount count 8x8', or --clues");
  if (request.cells && request.cells->empty()) bad_input("--cells needs a character or more");
  const bool is_picture = names_picture(*request.board);
  if (request.cells && !is_picture) bad_input("--cells is for pictures, not for a size");
  Board board = is_picture ? read_picture(*request.board, request.cells.value_or(""))
                           : parse_board(*request.board);
  for (const std::string& text : request.blocks) {
    const Cell cell = parse_block(text, board);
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

std::vector<std::uint64_t> clue_numbers(const Argument& argument, const std::string& option) {
  if (!argument) bad_input("--clues needs both --rows and --cols");
  const std::string path = argument->starts_with('@') ? argument->substr(1) : "";
  const Text text(path.empty() ? *argument : read_file(path),
                  path.empty() ? option : source_name(path));
  std::vector<std::uint64_t> numbers = parse_number_list(text);
  if (numbers.empty()) text.fail(0, 0, "there are no clues; give a number for each line");
  return numbers;
}

}  // namespace

bool asks_for_clues(const Request& request) {
  if (!request.clues && !request.rows && !request.columns) return false;
  if (request.up_to_symmetry) bad_input("--up-to-symmetry is for tilings, not for clue grids");
  if (request.board || request.tiles || request.cells || !request.blocks.empty() || request.wrap ||
      request.moves || request.by) {
    bad_input(
        "give either a board with tiles or a grid with clues, and put a list of clues in "
        "quotes, like --rows \"0 3 1\"");
  }
  return true;
}

Board read_picture(const std::string& path, const std::string& cells) {
  Picture picture = parse_picture(read_file(path), {source_name(path), cells});
  for (const std::string& note : picture.notes) tell(note);
  return std::move(picture.board);
}

TilingProblem tiling_problem(const Request& request) {
  TilingProblem problem{board_of(request)};
  if (request.tiles) problem.tiles = parse_tiles(*request.tiles);
  apply_rules(request, problem);
  return problem;
}

Family family_of(const Request& request) {
  if (!request.board) bad_input("give a family, as in 'tilecount {} 4xN'", request.command);
  const std::string tiles = request.tiles.value_or("domino");
  std::error_code ignored;
  const bool is_picture = *request.board == "-" || request.cells ||
                          std::filesystem::is_regular_file(*request.board, ignored);
  Family family = is_picture
                      ? parse_family(read_picture(*request.board, request.cells.value_or("")),
                                     tiles, request.blocks)
                      : parse_family(*request.board, tiles, request.blocks);
  apply_rules(request, family.base);
  return family;
}

LeadingClues leading_clues(const Request& request) {
  if (!request.clues) bad_input("say what the clues mean with --clues leading");
  if (lower_case(*request.clues) != "leading") {
    bad_input("unknown kind of clue '{}'; use --clues leading", *request.clues);
  }
  return {clue_numbers(request.rows, "--rows"), clue_numbers(request.columns, "--cols")};
}

Options options_of(const Request& request) {
  Options options;
  if (request.modulus) options.modulus = parse_number(*request.modulus, "--mod");
  options.method = lower_case(request.method.value_or(""));
  options.simd = lower_case(request.simd.value_or(""));
  options.check = request.check;
  if (request.threads) {
    const std::uint64_t threads = parse_number(*request.threads, "--threads");
    if (threads == 0 || threads > Context::most_threads) {
      bad_input("--threads must be from 1 to {}", Context::most_threads);
    }
    options.threads = static_cast<unsigned>(threads);
  }
  if (request.memory) options.memory = parse_bytes(*request.memory);
  if (request.time_limit) options.time_limit = parse_seconds(*request.time_limit);
  if (request.output && *request.output != "-") {
    const std::string kind =
        lower_case(std::filesystem::path(*request.output).extension().string());
    if (kind == ".svg" || kind == ".png")
      bad_input("{} writes text, not pictures", request.command);
    require_writable(*request.output);
  }
  if (!request.quiet) options.on_progress = show_progress;
  options.interrupt = &watch_for_interrupt();
  set_last_resort_deadline(options.time_limit);
  return options;
}

void answer(const Request& request, std::string_view text) {
  set_last_resort_deadline(std::nullopt);
  if (!request.output || *request.output == "-") return print(text);
  try {
    write_file(*request.output, text);
  } catch (const Error&) {
    print(text);  // the answer may have taken hours
    throw;
  }
}

}  // namespace tilecount::app
