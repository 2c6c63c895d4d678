#include <algorithm>
#include <array>

#include "arguments.hpp"
#include "io/nonogram/formats.hpp"
#include "io/numbers.hpp"
#include "io/output_file.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount::app {
namespace {

Text clue_text(const Argument& argument, const std::string& option) {
  if (!argument) bad_input("--clues needs both --rows and --cols");
  const std::string path = argument->starts_with('@') ? argument->substr(1) : "";
  return {path.empty() ? *argument : read_file(path), path.empty() ? option : source_name(path)};
}

Clues typed_clues(const Request& request) {
  if (!request.clues) bad_input("say what the clues mean with --clues leading, sums or runs");
  const ClueType type = parse_clue_type(*request.clues);
  const Text rows = clue_text(request.rows, "--rows");
  return parse_clues(type, rows, clue_text(request.columns, "--cols"));
}

FillingProblem nonogram_file(const Request& request) {
  const std::string format = request.format.value_or(nonogram_format_of(*request.board));
  if (!format.empty() && parse_clue_type(request.clues.value_or("runs")) != ClueType::runs) {
    bad_input("a nonogram file holds runs, not {} clues; leave out --clues", *request.clues);
  }
  if (format.empty()) {
    bad_input(
        "'{}' is no nonogram file by its name; give --format if it is one, --from-picture if it is "
        "a "
        "picture, or put a list of clues in quotes, like --rows \"0 3 1\"",
        *request.board);
  }
  return parse_nonogram(read_file(*request.board), format, source_name(*request.board));
}

}  // namespace

bool asks_for_clues(const Request& request) {
  const bool names_nonogram = request.board && !request.cells && !request.tiles &&
                              !nonogram_format_of(*request.board).empty();
  if (!request.clues && !request.rows && !request.columns && !request.format &&
      !request.from_picture && !names_nonogram) {
    if (request.given) bad_input("--given is for clue grids; on a board, use --block");
    if (writes_puzzle(request)) bad_input("only a nonogram can be written as a .non file");
    return false;
  }
  if (request.up_to_symmetry) bad_input("--up-to-symmetry is for tilings, not for clue grids");
  const std::array sources{request.board.has_value(), request.from_picture.has_value(),
                           request.rows || request.columns};
  if (request.tiles || (request.cells && !request.from_picture) || !request.blocks.empty() ||
      request.wrap || request.moves || request.by) {
    bad_input(
        "--tiles, --cells, --block, --wrap, --moves and --by are for boards, not for clue grids; "
        "--given fixes cells");
  }
  if (std::ranges::count(sources, true) > 1) {
    bad_input(
        "give either a board with tiles or one grid with clues, and put a list of clues in "
        "quotes, like --rows \"0 3 1\"");
  }
  return true;
}

FillingProblem filling_problem(const Request& request) {
  if (request.format && !request.board) bad_input("--format needs a file, or - for standard input");
  FillingProblem problem;
  if (request.board) {
    problem = nonogram_file(request);
  } else if (const Argument& path = request.from_picture) {
    const ClueType type = parse_clue_type(request.clues.value_or("runs"));
    problem.clues = clues_of(
        parse_filled_picture(read_file(*path), {source_name(*path), request.cells.value_or("")}),
        type);
  } else {
    problem.clues = typed_clues(request);
  }
  if (request.given)
    problem.give(parse_given(read_file(*request.given), source_name(*request.given)));
  if (writes_puzzle(request)) {
    const auto* clues = std::get_if<RunClues>(&problem.clues);
    if (clues == nullptr) bad_input("only a nonogram can be written as a .non file");
    if (!problem.given.empty()) bad_input("a .non file cannot hold given cells");
    write_file(*request.output, to_non(*clues, problem.title));
  }
  return problem;
}

}  // namespace tilecount::app
