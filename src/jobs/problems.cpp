#include "jobs/problems.hpp"

#include <algorithm>
#include <filesystem>

#include "arith/integers.hpp"
#include "io/edge_list.hpp"
#include "io/family.hpp"
#include "io/lines.hpp"
#include "io/named_boards.hpp"
#include "io/numbers.hpp"
#include "io/rules.hpp"
#include "io/tiles.hpp"
#include "io/weights.hpp"
#include "jobs/inputs.hpp"
#include "lattice/lattice.hpp"
#include "model/lines.hpp"
#include "model/placement_weights.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

constexpr std::size_t most_coloured_cells = 1 << 22;

void pass_on(const std::vector<std::string>& notes, const Request& request) {
  std::ranges::for_each(notes, request.on_note);
}

bool names_picture(const std::string& board) {
  if (board == "-") return true;
  if (names_size(board)) return false;
  std::error_code ignored;
  if (std::filesystem::exists(board, ignored) || board.find_first_of("./") != std::string::npos) {
    return true;
  }
  bad_input("'{}' is neither a file nor a size; write a size like 8x8, aztec:5 or hexagon:4{}",
            board,
            board.find('N') == std::string::npos ? "" : ", or use sequence for a family with N");
}

// Absent where it follows from the board.
std::optional<Grid> grid_of(const Request& request) {
  return request.grid ? parse_grid(*request.grid) : grid_named_by(request.tiles.value_or(""));
}

Picture read_picture(const Request& request) {
  if (request.cells && request.cells->empty()) bad_input("--cells needs a character or more");
  const auto [bytes, source] = input_of(request, "board", request.board.value_or(""));
  Picture picture =
      parse_picture(bytes, {source, request.cells.value_or(""),
                            grid_of(request).value_or(Grid::square), request.colours.value_or("")});
  pass_on(picture.notes, request);
  return picture;
}

Board read_graph(const Request& request, const std::string& path) {
  if (request.board || request.ready_board) bad_input("give a board or --graph, not both");
  if (request.cells || !request.blocks.empty())
    bad_input("--cells and --block are for grids, not for a graph");
  const auto [bytes, source] = input_of(request, "graph", path);
  Board board = Board::of_graph(parse_graph(bytes, source));
  pass_on(notes_on(*board.graph(), source), request);
  return board;
}

Board read_exact_cover(const Request& request) {
  if (!request.board || request.graph) bad_input("--format needs a file, or - for standard input");
  if (request.tiles || request.cells || !request.blocks.empty()) {
    bad_input(
        "--tiles, --cells and --block are for boards; an exact cover has its items and options");
  }
  const auto [bytes, source] = input_of(request, "board", *request.board);
  return Board::of_exact_cover(
      (cover_format(request) == "dlx" ? parse_dlx : parse_cover_matrix)(bytes, source));
}

// Only a picture has colours of its own.
Board board_of(const Request& request, BoardColours& colours) {
  if (request.grid && (request.graph || !cover_format(request).empty()))
    bad_input("--grid is for boards; a graph or an exact cover has its own cells");
  if (!cover_format(request).empty()) return read_exact_cover(request);
  if (request.graph) return read_graph(request, *request.graph);
  if (request.ready_board) {
    const Lattice& lattice = lattice_of(grid_of(request).value_or(Grid::square));
    if (lattice.is_sheared())
      bad_input("on {}, an array or a set of cells may mean many things; draw the board",
                lattice.cells);
    return Board(*request.ready_board).set_grid(lattice.grid);
  }
  if (!request.board) bad_input("give a board, as in 'tilecount count 8x8', or --clues");
  if (request.contents.contains("board") || names_picture(*request.board)) {
    Picture picture = read_picture(request);
    colours = std::move(picture.colours);
    return std::move(picture.board);
  }
  if (request.cells) bad_input("--cells is for pictures, not for a size");
  return parse_board(*request.board, grid_of(request));
}

// Like "6xN", in place of one board.
bool has_growing_sides(const Request& request) {
  std::error_code ignored;
  return request.board && !request.graph && !request.contents.contains("board") &&
         *request.board != "-" && !request.cells &&
         !std::filesystem::is_regular_file(*request.board, ignored);
}

void read_local_rules(const Request& request, TilingProblem& problem) {
  if (request.tiles && (request.symbols || request.wang))
    bad_input("--tiles does not go with {}, which takes its place",
              request.wang ? "--wang" : "--symbols");
  if (request.symbols && request.wang) bad_input("give --symbols or --wang, not both");
  if (request.wang) {
    const auto [bytes, source] = input_of(request, "wang", *request.wang);
    problem.tiles = parse_wang_tiles(bytes, source);
  }
  Rules& rules = problem.rules;
  for (const std::string& text : request.rule) add_named_rules(text, rules);
  for (const std::string& text : request.apart) {
    const std::vector<std::string_view> names = split(text, ',');
    rules.apart.emplace_back(names.begin(), names.end());
  }
  for (const std::string& text : request.around) rules.around.push_back(parse_around(text));
  const auto forbid = [&](const Input& input, bool is_fixed) {
    for (Pattern& pattern : parse_patterns(input.bytes, input.source))
      rules.forbidden.push_back({std::move(pattern.cells), is_fixed});
  };
  for (const std::string& text : request.forbid)
    forbid(text.starts_with('@') ? input_of(request, "forbid", text.substr(1))
                                 : Input{text, "--forbid"},
           false);
  if (request.contents.contains("window")) forbid(input_of(request, "window", "the rule"), true);
  if (request.border) rules.border = parse_border(*request.border);
}

void read_givens(const Request& request, TilingProblem& problem) {
  if (!request.given) return;
  if (request.lines) bad_input("--given is for tiles, symbols and clue grids, not for --lines");
  const auto [bytes, source] = input_of(request, "given", *request.given);
  if (request.symbols || request.wang) {
    problem.rules.given = parse_given_symbols(bytes, problem, source);
  } else {
    problem.given = parse_given_pieces(bytes, problem.board, source);
  }
}

void read_colours(const Request& request, TilingProblem& problem) {
  if (request.colours && (request.symbols || request.wang || request.lines))
    bad_input("--colours is for tiles");
  if (request.colours && !request.board_colours && problem.colours.cells.empty())
    request.on_note(
        "no cell of the board has a colour, so all tiles match; draw the board in its colours, or "
        "add --board-colours checker");
  if (!request.board_colours) return;
  if (lower_case(*request.board_colours) != "checker")
    bad_input("unknown --board-colours '{}'; use checker, or draw the board in its colours",
              *request.board_colours);
  problem.colours.checker = parse_colours(request.colours.value_or(""), problem.board.grid());
  if (problem.colours.checker.size() < 2)
    bad_input("--board-colours checker needs two colours, as in --colours BW");
  problem.colours.checker.resize(2);
}

// A stack has the picture's colours in each of its copies, and a block has none.
BoardColours colours_on(const Board& board, const BoardColours& drawn, std::int64_t drawn_layers) {
  BoardColours colours;
  for (const auto& [first, colour] : drawn.cells) {
    for (Cell cell = first; board.contains(cell); cell.layer += drawn_layers) {
      if (colours.cells.size() == most_coloured_cells)
        past_limit("a board may have at most {} coloured cells", most_coloured_cells);
      colours.cells[cell] = colour;
    }
  }
  return colours;
}

void read_lines(const Request& request, TilingProblem& problem) {
  if (!request.lines) {
    if (request.spanning) bad_input("--spanning is for --lines, as in --lines cycle --spanning");
    if (!request.ends.empty()) bad_input("--end is for --lines path");
    return;
  }
  if (request.tiles) bad_input("--lines does not go with --tiles, whose place it takes");
  problem.lines = {.kind = parse_line_kind(*request.lines), .spanning = request.spanning};
}

void apply_rules(const Request& request, TilingProblem& problem) {
  read_lines(request, problem);
  read_local_rules(request, problem);
  if (request.moves) problem.moves = parse_moves(*request.moves);
  if (request.wrap) problem.board.set_wrap(parse_wrap(*request.wrap));
  read_colours(request, problem);
  read_givens(request, problem);
  problem.up_to_symmetry = request.up_to_symmetry;
  problem.gaps = request.gaps;
  problem.most = request.most;
  problem.fewest = request.fewest;
  for (const std::string& text : request.weight)
    problem.tile_weights.push_back(parse_tile_weight(text));
  if (request.period && !request.weights) bad_input("--period is for the lines of --weights FILE");
  if (request.period) problem.period = parse_period(*request.period);
  if (!request.weights) return;
  const auto [bytes, source] = input_of(request, "weights", *request.weights);
  problem.placement_weights = parse_weights(bytes, problem.board, source);
}

// Small members may lack an end, but one that a large member lacks is a mistake.
void require_ends_to_come(const Family& family, const TableFamily* table) {
  if (family.ends.empty()) return;
  const std::uint64_t large = family.figure ? 200 : 1'000'000;  // a figure's cells are listed
  const TilingProblem member = (table != nullptr ? table->row(large) : family).member(large);
  if (member.lines.value().ends.empty()) {
    bad_input(
        "an --end is no cell of the board even at N = {}; count from 1, or from -1 at the far end",
        large);
  }
  require_valid_lines(member);
}

}  // namespace

TilingProblem tiling_problem(const Request& request) {
  BoardColours drawn;
  TilingProblem problem{board_of(request, drawn)};
  const auto drawn_layers = static_cast<std::int64_t>(problem.board.extent().layers);
  for (const std::string& text : request.blocks) {
    const Cell cell = parse_cell(text, problem.board);
    if (!problem.board.contains(cell))
      request.on_note(fmt::format("--block {}: that cell was already missing", text));
    problem.board.block(cell);
  }
  if (lower_case(request.layers.value_or("")).find('n') != std::string::npos)
    bad_input("--layers with N makes a family; use sequence or recurrence");
  if (request.layers)
    problem.board = problem.board.stacked(parse_number(*request.layers, "--layers"));
  problem.colours = colours_on(problem.board, drawn, drawn_layers);
  const Grid grid = problem.board.grid();
  TileList list = read_tiles(request.tiles.value_or("domino"),
                             {grid, problem.board.is_flat(), false,
                              parse_colours(request.colours.value_or(""), grid), request.read});
  pass_on(list.notes, request);
  problem.tiles = request.symbols ? parse_symbols(*request.symbols) : std::move(list.tiles);
  apply_rules(request, problem);
  for (const std::string& text : request.ends)
    problem.lines.value().ends.push_back(parse_end(text, problem.board));
  pass_on(notes_on_idle_weights(problem), request);
  return problem;
}

Problem family_of(const Request& request) {
  if (!request.board && !request.ready_board && !request.graph)
    bad_input("give a family, such as 4xN");
  const std::string tiles = request.symbols.value_or(request.tiles.value_or("domino"));
  if (request.given) bad_input("--given is for one board whose cells can be listed");
  FamilyTexts texts{{},
                    {},
                    tiles,
                    request.blocks,
                    request.layers,
                    request.symbols.has_value(),
                    request.ends,
                    request.colours.value_or(""),
                    request.read};
  if (has_growing_sides(request)) {
    texts.board = *request.board;
    texts.grid = grid_of(request);
  } else {
    BoardColours drawn;
    texts.board = board_of(request, drawn);
    if (!drawn.cells.empty())
      bad_input("a family cannot have a picture in colours; --board-colours checker suits one");
  }
  std::vector<std::string> notes;
  std::variant<Family, TableFamily> found = read_family(texts, notes);
  pass_on(notes, request);
  TableFamily* table = std::get_if<TableFamily>(&found);
  Family& family = table != nullptr ? table->in_n : std::get<Family>(found);
  if (request.weights && (family.figure == Figure::hexagon || family.figure == Figure::triangle))
    bad_input(
        "--weights does not go with a family of hexagons or triangles, whose rows start anew in "
        "each member");
  apply_rules(request, family.base);
  if (table != nullptr) table->in_k.base = family.base;
  require_ends_to_come(family, table);
  if (table == nullptr) return std::move(family);
  if (request.command != "sequence")
    bad_input("K makes a table, which {} does not take; use sequence", request.command);
  return std::move(*table);
}

std::optional<FarMember> far_member_of(const Request& request) {
  if (request.command != "count" || !request.modulus) return std::nullopt;
  Request strip = request;
  std::optional<FarSide> far = with_far_side(request.layers.value_or(""));
  std::optional<std::string>& growing = far ? strip.layers : strip.board;
  if (!far && has_growing_sides(request)) far = with_far_side(*request.board);
  if (!far) return std::nullopt;
  growing = far->family;
  if (far->length >= power(10, most_length_digits, {}))
    past_limit("a length may have at most {} digits", most_length_digits);
  if (request.by) bad_input("a length above 2^63 does not go with --by");
  return FarMember{std::get<Family>(family_of(strip)), std::move(far->length)};
}

}  // namespace tilecount
