// A program against release 0.1.0 that uses every public name, in the ways that a change could
// break: by a function's exact type, by the order of a structure's members, and by their number.
// Add to it, but change nothing. It must print program.cpp.out.

#include <iostream>
#include <tilecount/domino_tiling.hpp>
#include <tilecount/tilecount.hpp>
#include <utility>

using namespace tilecount;

namespace {

template <class... Values>
void show(const Values&... values) {
  const char* gap = "";
  ((std::cout << std::exchange(gap, " ") << values), ...) << '\n';
}

template <class Items>
void show_all(const Items& items) {
  for (const auto& item : items) std::cout << item << ';';
  std::cout << '\n';
}

// Compiles only while the name has a function of just this type.
template <class Type>
void has(Type* /*function*/) {}

// Compiles only while the name has no overloads.
template <class... Functions>
void are_single(Functions... /*functions*/) {}

void signatures() {
  using Tilings = const TilingProblem&;
  using Fillings = const FillingProblem&;
  using How = const Options&;
  using Cells = const std::vector<Cell>&;
  using Blocks = const std::vector<std::string>&;
  has<Count(Tilings, How)>(count);
  has<Count(Fillings, How)>(count);
  has<CountsByCopies(Tilings, std::string_view, How)>(count_by);
  has<Plan(Tilings, How)>(explain);
  has<Plan(Fillings, How)>(explain);
  has<Plan(const Family&, Range, How)>(explain);
  has<TilingSolution(Tilings, How)>(solve);
  has<FillingSolution(Fillings, How, Effort)>(solve);
  has<Solutions<Tiling>(Tilings, How)>(solutions);
  has<Solutions<Filling>(Fillings, How)>(solutions);
  has<Provenance(Tilings, Draws, const std::function<void(const Tiling&)>&, How)>(sample);
  has<Provenance(Fillings, Draws, const std::function<void(const Filling&)>&, How)>(sample);
  has<Odds(Tilings, Precision, How)>(odds);
  has<Odds(Fillings, Precision, How)>(odds);
  has<Recurrence(const Family&, How)>(recurrence);
  has<std::string(const Board&, const Tiling&, Ink)>(to_text);
  has<std::string(const Board&, Cells)>(to_text);
  has<std::string(const Board&, Cells, ImageFormat)>(draw);
  has<std::string(Fillings, const Odds&, ImageFormat)>(draw);
  has<Family(Board, std::string_view, Blocks)>(parse_family);
  are_single(parse_number, parse_board, parse_cell, parse_picture, parse_tiles, parse_nonogram,
             parse_filled_picture, parse_given, parse_clue_type, parse_range, parse_moves,
             parse_wrap, version);
  static_assert(std::variant_size_v<Clues> == 3);
  static_assert(std::is_same_v<Integer, mpz_class> && std::is_same_v<Fraction, mpq_class>);
  static_assert(Board::most_listed_cells >= 50'000'000 && most_ways_in_a_picture >= 400);
  static_assert(FillingProblem::longest_nonogram_side >= 1000);
  static_assert(FillingProblem::most_cells >= 25'000'000);
}

void boards() {
  Board board = Board::from_runs({2, 4, 1}, {Run{{0, 0, 0}, 4}, Run{{1, 1, 0}, 3}});
  board.block(parse_cell("1,-1", board)).set_wrap(parse_wrap("cylinder"));
  const auto [rows, columns, layers] = board.extent();
  const auto [first, length] = board.runs().back();
  const auto [row, column, layer] = first + Cell{1, 1, 1} - Cell{0, 1, 0};
  show(rows, columns, layers, row, column, layer, length, board.area(), board.colour_excess());
  show(board.is_flat(), board.is_full(), board.contains({1, 0}), board.wrap() == Wrap::cylinder);
  show(*Board::aztec(3).aztec_order(), Board::box(2, 2, 2).block({}).blocked_in_box()->size());
  show(Board::from_cells({{0, 0}, {2, 1}}).area(), Board().area(), parse_number("10^9+7"));
  const Picture picture = parse_picture("oo\no-", PictureOptions{"yard", "o"});
  std::cout << to_text(picture.board, std::vector<Cell>{{0, 1}});
  show(picture.notes.size(), DominoTiling().count({"....", ".XX.", "...."}));
}

void counts() {
  const std::atomic<bool> stop = false;
  double fraction = 0;
  const auto on_progress = [&](const Progress& progress) {
    fraction = progress.fraction + progress.seconds + progress.resumed;
  };
  const Options options{997,
                        "profile",
                        true,
                        2,
                        1 << 30,
                        600.0,
                        "portable",
                        &stop,
                        on_progress,
                        "rows",
                        "",
                        {},
                        [](std::string_view) {},
                        nullptr};
  const Tile bent{"bent", {{0, 0}, {0, 1}, {1, 0}}, Copies{0, std::nullopt}, 0};
  const TilingProblem problem{parse_board("6x6"), {bent}, Moves::rotate, false};
  const Count found = count(problem, options);
  const Plan plan = explain(problem, options);
  show(found.value, found.method, !found.checked_by.empty(), found.notes.size(), fraction >= 0);
  show(plan.method, plan.order, plan.width, !plan.why.empty(), plan.seconds > 0, plan.bytes > 0);
  const TilingProblem mixed{.board = Board::rectangle(3, 3),
                            .tiles = parse_tiles("monomino:1-,domino"),
                            .moves = parse_moves("free"),
                            .up_to_symmetry = true};
  show_all(count_by(mixed, "domino", {.modulus = 1000, .threads = 1}).values);
  show(!explain_by(mixed, "domino").method.empty(), mixed.tiles[0].copies.limited());
  for (const char* board : {"8y8", "100000x100000"}) {
    try {
      count({parse_board(board)});
    } catch (const Error& error) {
      show(error.kind() == Error::Kind::bad_input, error.kind() == Error::Kind::limit,
           error.kind() == Error::Kind::fault, error.kind() == Error::Kind::interrupted);
    }
  }
}

void families() {
  const Family family{{{}, parse_tiles("monomino,domino")},
                      {Linear{0, 2}, Linear{1, 1}},
                      {{Linear{0, 1}, Linear{0, 1}, Linear{0, 1}}},
                      {Family::Limit{0, Linear{0, 1}, Linear{0, 3}}}};
  sequence(family, parse_range("1..3"), [](std::uint64_t n, const Count& a) { show(n, a.value); });
  sequence_by(family, "monomino", Range{2, 2},
              [](std::uint64_t, const CountsByCopies& row) { show_all(row.values); });
  show(family.member(4).board.area(), explain_recurrence(family).method);
  const Recurrence found = recurrence(parse_family("3xN", "trominoes"), {.modulus = 101});
  for (const auto& list : {found.signature, found.terms, found.numerator, found.denominator}) {
    show_all(list);
  }
  show(found.from, *found.modulus, found.generating_function());
}

void ways() {
  const TilingProblem problem{Board::rectangle(4, 4).set_wrap(Wrap::torus), parse_tiles("L4")};
  const auto print = [&](const Tiling& tiling) {
    std::cout << to_text(problem.board, tiling, Ink::plain);
    const PlacedTile& last = tiling.back();
    show(last.tile, last.cells.size(), last.unwrapped.size());
  };
  show(sample(problem, Draws{2, 5}, print).method, explain_sample(problem).method);
  const Odds chances = odds(problem, Precision::exact);
  show(chances.has_ways, *chances.chances[0].exact, chances.chances[0].probability,
       explain_odds(problem).method);
  const Tiling tiling = *solutions(problem)();
  show(draw(problem.board, {&tiling, 1}, ImageFormat::png).substr(1, 3),
       draw(problem.board, chances, ImageFormat::svg).find("<svg") != std::string::npos);
  const TilingSolution none = solve({parse_picture("X.XX.X\n......").board});
  show(none.tiling.has_value(), none.marked.size(), trace({parse_board("2x2")}).size());
}

void fillings() {
  const Filling picture = parse_filled_picture("#.#\n.#.");
  FillingProblem puzzle{clues_of(picture, parse_clue_type("sums")), {}, "title"};
  const FillingSolution found = solve(puzzle, {}, Effort::brief);
  show(puzzle.rows(), puzzle.columns(), count(puzzle).value, found.unique, found.line_solvable,
       found.ambiguous.size(), found.ambiguous_complete);
  sample(puzzle, {2, 6}, [](const Filling& filling) { show_all(filling); });
  puzzle.give(parse_given("???\n?#?"));
  show_all(*solve(puzzle).filling);
  show(draw(puzzle, {&picture, 1}, found.ambiguous, ImageFormat::png).substr(1, 3));
  const std::string file = to_non(RunClues{{{1, 1}, {1}}, {{1}, {1}, {1}}}, "zigzag");
  std::cout << file;
  show(parse_nonogram(file, "non", "file").title, odds(parse_nonogram(file, "non")).chances.size());
  show(count(FillingProblem{LeadingClues{{0, 3, 1}, {0, 2, 3, 0}}}).value,
       !trace(FillingProblem{SumClues{{1}, {1}}}).empty());
}

}  // namespace

int main() try {
  signatures();
  boards();
  counts();
  families();
  ways();
  fillings();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
