#include "jobs/request.hpp"

#include <algorithm>
#include <map>

#include "io/numbers.hpp"
#include "io/text.hpp"
#include "runtime/fail.hpp"

namespace tilecount {

std::span<const OptionEntry> option_table() {
  using enum OptionGroup;
  static const std::vector<OptionEntry> table{
      {"by", &Request::by, by, "A,B",
       "A count for each number of copies of a tile, of 'gap', all 'tiles' or 'edges'"},
      {"range", &Request::range, range, "A..B", "The first and last N, and K"},
      {"flat", &Request::flat, range, "",
       "One running index: a table by antidiagonals, --by row by row"},
      {"data", &Request::data, range, "", "Those values on one line, as in an OEIS entry"},
      {"from", &Request::from, from, "A", "The first N; default: 0"},
      {"digits", &Request::digits, digits, "D", "Decimals; default: 10"},
      {"heights", &Request::heights, heights, "",
       "Show the height function of dominoes or lozenges"},
      {"limit", &Request::limit, limit, "K", "Show up to K ways, or make K puzzles"},
      {"all", &Request::all, solve, "", "Show every way"},
      {"unique", &Request::unique, solve, "", "Exit with 1 unless there is exactly one way"},
      {"make-unique", &Request::make_unique, making, "",
       "Find givens that leave exactly one way, with none to spare"},
      {"samples", &Request::samples, sample, "K", "How many; default: 1", "n"},
      {"seed", &Request::seed, seed, "S", "The same seed draws the same ways, or givens"},
      {"exact", &Request::exact, odds, "", "Give fractions"},
      {"explain", &Request::explain, explain, "", "Print the plan, and stop"},
      {"graph", &Request::graph, board, "FILE",
       "The board is a graph: an edge 'u v' or 'u v WEIGHT' on each line"},
      {"grid", &Request::grid, board, "KIND",
       "square, triangle, hexagon, king or knight; default: that of the tiles or the board"},
      {"cells", &Request::cells, board, "CHARS", "The picture's cells are these characters"},
      {"block", &Request::blocks, board, "R,C",
       "Remove a cell, counted from 1 or from -1; repeatable"},
      {"layers", &Request::layers, board, "D", "Stack D copies of the board; in a family, N or 2N"},
      {"wrap", &Request::wrap, board, "KIND", "cylinder, torus, moebius, klein or torus3"},
      {"tiles", &Request::tiles, board, "A,B",
       "Such as domino (the default), L3,2x2, pentominoes:1, T4:0-3:rotate, soma, bars, hexiamonds "
       "or "
       "@FILE"},
      {"moves", &Request::moves, board, "KIND",
       "free (the default on flat boards), rotate (in boxes) or fixed"},
      {"colours", &Request::colours, board, "MARKS",
       "These marks, in the pictures of the board and the tiles, are colours that must match"},
      {"board-colours", &Request::board_colours, board, "checker",
       "Colour the board like a chessboard, with the first colour at 1,1"},
      {"up-to-symmetry", &Request::up_to_symmetry, board, "",
       "Take tilings as one that differ by a rotation or reflection"},
      {"gaps", &Request::gaps, board, "", "Cells may stay empty"},
      {"symbols", &Request::symbols, rules, "0,1",
       "In place of tiles, each cell holds one of these characters; 1:8 limits the copies"},
      {"wang", &Request::wang, rules, "FILE",
       "In place of tiles, Wang tiles: four colours 'N E S W' on each line"},
      {"rule", &Request::rule, rules, "NAME", "tatami or fault-free; repeatable"},
      {"apart", &Request::apart, rules, "A,B",
       "No two of these tiles or symbols are neighbours; repeatable"},
      {"around", &Request::around, rules, "S:T:COUNTS",
       "Each S has so many neighbours T, like 0:1:1- or 1:1:2-3; repeatable"},
      {"forbid", &Request::forbid, rules, "PATTERNS",
       "Such as 11,1?/?1 or @FILE; '/' ends a row, and '?' is no part of a pattern"},
      {"border", &Request::border, rules, "N,E,S,W",
       "The colours, or the one colour, of Wang tiles' edges that face no cell; ? is any"},
      {"lines", &Request::lines, lines, "KIND",
       "In place of tiles, edges between neighbours: path, cycle, cycles, tree or forest"},
      {"end", &Request::ends, lines, "R,C",
       "Where the path ends, or a graph's vertex; once or twice"},
      {"spanning", &Request::spanning, lines, "", "The lines visit every cell"},
      {"weight", &Request::weight, weights, "NAME=W",
       "Each copy of a tile, 'gap', 'tiles' or 'edges' weighs W, like 2, -3/2 or 0.1; repeatable"},
      {"weights", &Request::weights, weights, "FILE",
       "For single placements, each like 'domino 1,1 1,2 3/2'"},
      {"period", &Request::period, weights, "RxC", "Those repeat after so many rows and columns"},
      {"most", &Request::most, weights, "NAME", "Only the ways with the most of it"},
      {"fewest", &Request::fewest, weights, "NAME", "Only the ways with the fewest"},
      {"clues", &Request::clues, clues, "KIND", "leading, sums, or runs for a nonogram"},
      {"rows", &Request::rows, clues, "CLUES",
       "A number for each row, runs like \"1 1/3/0\", or @FILE"},
      {"cols", &Request::columns, clues, "CLUES", "The same for each column"},
      {"format", &Request::format, clues, "NAME",
       "A nonogram's: non, xml, nin, mk, cwd, g, pattern; an exact cover's: dlx, matrix"},
      {"from-picture", &Request::from_picture, clues, "FILE",
       "Take the clues from text with '#' filled, a PBM or a PNG"},
      {"size", &Request::size, clues, "N", "Scale that picture to N cells on its longer side"},
      {"palette", &Request::palette, clues, "K",
       "Keep K of its colours, the background among them"},
      {"given", &Request::given, clues, "FILE",
       "What is known already, as solve prints it, with '?' where it is open"},
      {"mod", &Request::modulus, modulus, "M", "Count modulo M, from 1 to 2^63, such as 1e9+7"},
      {"method", &Request::method, method, "NAME", "Force a method"},
      {"check", &Request::check, check, "", "Count a second way, and fail if the two differ"},
      {"threads", &Request::threads, running, "N", "Default: all cores"},
      {"memory", &Request::memory, running, "SIZE", "Such as 8G; default: 80% of what there is"},
      {"time-limit", &Request::time_limit, running, "TIME", "Such as 90s, 5m or 2h"},
      {"simd", &Request::simd, running, "SET", "avx512, avx2, neon or portable; default: the best"},
      {"order", &Request::order, order, "NAME",
       "Force a sweep by rows, columns, diagonals, layers, ..."},
      {"checkpoint", &Request::checkpoint, checkpoint, "DIR",
       "Save progress there, resume from it, and spill there what is past --memory"},
      {"checkpoint-interval", &Request::checkpoint_interval, checkpoint, "TIME",
       "Between saves; default: from 1s up to 10m, as the run goes on"},
  };
  return table;
}

std::vector<OptionGroup> groups_of(std::string_view command) {
  using enum OptionGroup;
  if (command == "contest") return {check, running};
  if (command == "serve") return {running};
  static const std::map<std::string_view, std::vector<OptionGroup>> own{
      {"count", {clues, by, modulus, explain, method, order, check, running, checkpoint}},
      {"solve", {clues, limit, making, seed, solve, heights, explain, method, running}},
      {"sample", {clues, sample, seed, heights, explain, method, running}},
      {"odds", {clues, odds, explain, method, running}},
      {"draw", {clues, limit, making, seed, running}},
      {"sequence", {range, by, modulus, explain, method, check, running, checkpoint}},
      {"recurrence", {from, modulus, explain, method, check, running}},
      {"growth", {digits, explain, method, running}}};
  if (!own.contains(command)) return {};
  std::vector groups = own.at(command);
  groups.insert(groups.begin(), {board, rules, lines, weights});
  return groups;
}

void Request::set(std::string_view name, const std::string& text) {
  const auto entry = std::ranges::find(option_table(), name, &OptionEntry::name);
  if (entry == option_table().end()) bad_input("there is no option '{}'", name);
  if (const auto* value = std::get_if<0>(&entry->member)) this->** value = text;
  if (const auto* list = std::get_if<1>(&entry->member)) (this->**list).push_back(text);
  if (const auto* flag = std::get_if<2>(&entry->member)) this->** flag = true;
}

Options parse_options(const Request& request) {
  Options options{.method = lower_case(request.method.value_or("")),
                  .check = request.check,
                  .simd = lower_case(request.simd.value_or("")),
                  .order = lower_case(request.order.value_or("")),
                  .checkpoint = request.checkpoint.value_or("")};
  if (request.modulus) options.modulus = parse_number(*request.modulus, "--mod");
  if (request.threads) options.threads = parse_threads(*request.threads);
  if (request.memory) options.memory = parse_bytes(*request.memory);
  if (request.time_limit) options.time_limit = parse_seconds(*request.time_limit);
  if (request.checkpoint_interval) {
    options.checkpoint_interval =
        parse_seconds(*request.checkpoint_interval, "--checkpoint-interval");
  }
  return options;
}

}  // namespace tilecount
