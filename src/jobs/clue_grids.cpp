#include "jobs/clue_grids.hpp"

#include <algorithm>
#include <array>

#include "io/image.hpp"
#include "io/nonogram/formats.hpp"
#include "io/nonogram/inks.hpp"
#include "io/numbers.hpp"
#include "jobs/inputs.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

Text clue_text(const Request& request, const Argument& argument, const std::string& option) {
  if (!argument) bad_input("--clues needs both --rows and --cols");
  const std::string path = argument->starts_with('@') ? argument->substr(1) : "";
  return {path.empty() ? *argument : request.read(path), path.empty() ? option : source_name(path)};
}

AnyNonogram typed_clues(const Request& request) {
  if (!request.clues) bad_input("say what the clues mean with --clues leading, sums or runs");
  const ClueType type = parse_clue_type(*request.clues);
  const Text rows = clue_text(request, request.rows, "--rows");
  return parse_clues(type, rows, clue_text(request, request.columns, "--cols"));
}

AnyNonogram nonogram_file(const Request& request, const std::string& path) {
  const std::string format = request.format.value_or(nonogram_format_of(path));
  if (format.empty()) {
    bad_input(
        "'{}' is no nonogram file by its name; give --format if it is one, --from-picture if it is "
        "a picture, or put a list of clues in quotes, like --rows \"0 3 1\"",
        path);
  }
  if (parse_clue_type(request.clues.value_or("runs")) != ClueType::runs) {
    bad_input("a nonogram file holds runs, not {} clues; leave out --clues",
              request.clues.value_or(""));
  }
  const auto [bytes, source] = input_of(request, "board", path);
  return parse_any_nonogram(bytes, format, source);
}

ColourPicture drawing_of(const Request& request, const std::string& path) {
  const auto [bytes, source] = input_of(request, "from-picture", path);
  ImageOptions options{source};
  if (request.size) options.size = parse_number(*request.size, "--size");
  if (request.palette) options.palette = parse_number(*request.palette, "--palette");
  if (is_png(bytes)) {
    if (request.cells || request.colours)
      bad_input("--cells and --colours are for text; --palette K keeps an image's colours");
    return parse_image(bytes, options);
  }
  ColourPicture drawing{request.colours
                            ? parse_colour_picture(bytes, *request.colours, source)
                            : parse_filled_picture(bytes, {source, request.cells.value_or("")})};
  for (const char mark : request.colours.value_or("")) {
    if (mark != ',' && mark != ' ')
      drawing.colours.push_back({mark, nonogram::usual_rgb(static_cast<char32_t>(mark))});
  }
  if (!options.size && !options.palette) return drawing;
  if (request.colours && !options.palette) options.palette = drawing.colours.size() + 1;
  return in_cells(pixels_of(drawing), options);
}

ClueGrid solved_by(ColourPicture drawing, ClueType type) {
  if (drawing.colours.size() < 2) {
    for (std::string& row : drawing.cells)
      std::ranges::replace_if(
          row, [](char mark) { return mark != '.'; }, '#');
    return {FillingProblem{clues_of(drawing.cells, type)}, std::move(drawing.cells)};
  }
  if (type != ClueType::runs) bad_input("only runs can have colours; leave out --clues");
  ColourNonogram puzzle = ColourNonogram::of_picture(drawing.cells, std::move(drawing.colours));
  puzzle.background = drawing.background;
  return {std::move(puzzle), std::move(drawing.cells)};
}

}  // namespace

bool asks_for_clues(const Request& request) {
  if ((request.size || request.palette) && !request.from_picture)
    bad_input("--size and --palette are for --from-picture");
  const bool has_nonogram_format = request.format && cover_format(request).empty();
  const bool names_nonogram = request.board && !request.format && !request.cells &&
                              !request.tiles && !nonogram_format_of(*request.board).empty();
  if (!request.clues && !request.rows && !request.columns && !has_nonogram_format &&
      !request.from_picture && !names_nonogram) {
    return false;
  }
  if (asks_for_local_rules(request))
    bad_input("symbols, Wang tiles and local rules are for boards, not for clue grids");
  if (request.lines || request.spanning || !request.ends.empty())
    bad_input("--lines, --end and --spanning are for boards, not for clue grids");
  if (request.board_colours || (request.colours && !request.from_picture))
    bad_input(
        "--colours and --board-colours are for boards; a nonogram's clues name their colours");
  if (request.up_to_symmetry) bad_input("--up-to-symmetry is for tilings, not for clue grids");
  if (request.gaps || !request.weight.empty() || request.weights || request.period ||
      request.most || request.fewest || request.heights)
    bad_input(
        "--gaps, --weight, --weights, --period, --most, --fewest and --heights are for tilings, "
        "not for clue grids");
  if (request.tiles || (request.cells && !request.from_picture) || !request.blocks.empty() ||
      request.grid || request.layers || request.wrap || request.moves) {
    bad_input(
        "--tiles, --cells, --block, --grid, --layers, --wrap and --moves are for boards, not for "
        "clue "
        "grids; --given fixes cells");
  }
  const std::array sources{request.board || request.ready_board, request.graph.has_value(),
                           request.from_picture.has_value(), request.rows || request.columns};
  if (std::ranges::count(sources, true) > 1) {
    bad_input(
        "give either a board with tiles or one grid with clues, and put a list of clues in "
        "quotes, like --rows \"0 3 1\"");
  }
  return true;
}

ClueGrid clue_grid(const Request& request) {
  if (request.graph) bad_input("--graph is a board, not a grid with clues");
  if (request.format && !request.board) bad_input("--format needs a file, or - for standard input");
  ClueGrid grid;
  if (request.from_picture) {
    const ClueType type = parse_clue_type(request.clues.value_or("runs"));
    grid = solved_by(drawing_of(request, *request.from_picture), type);
  } else {
    grid.puzzle = request.board ? nonogram_file(request, *request.board) : typed_clues(request);
  }
  if (!request.given) return grid;
  const auto [bytes, source] = input_of(request, "given", *request.given);
  if (auto* plain = std::get_if<FillingProblem>(&grid.puzzle))
    plain->give(parse_given(bytes, source));
  if (auto* coloured = std::get_if<ColourNonogram>(&grid.puzzle))
    coloured->give(parse_given_colours(bytes, *coloured, source));
  return grid;
}

}  // namespace tilecount
