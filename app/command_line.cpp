#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <sstream>

#include "invocation.hpp"
#include "runtime/fail.hpp"
#include "terminal.hpp"
#include "tilecount/tilecount.hpp"

namespace tilecount::app {
namespace {

constexpr const char* overview = R"(Examples:
  tilecount count 12x12
  tilecount count garden.txt --tiles monomino,domino
  tilecount count --clues leading --rows "0 3 1" --cols "0 2 3 0"
  tilecount solve cat.non -o cat.svg
  tilecount sample aztec:200 --seed 1 -o arctic.png
  tilecount sequence NxN --tiles monomino,domino --range 0..20
  tilecount recurrence 4xN --tiles tetrominoes
  tilecount growth 8xN --tiles monomino,domino --weight monomino=1/2
  echo 4 7 | tilecount contest counting-tilings
  tilecount serve

"tilecount COMMAND --help" lists a command's options.)";

constexpr const char* count_examples = R"(Examples:
  tilecount count 8x8                              domino tilings of a chessboard
  tilecount count 7x7 --block 1,1                  without a corner
  tilecount count aztec:8                          an Aztec diamond
  tilecount count hexagon:3,4,5                    lozenges in a hexagon
  tilecount count garden.txt --mod 1e9+7           a picture: '.' is a cell, 'X' is blocked
  tilecount count 20x20 --tiles monomino,domino
  tilecount count 8x8 --wrap torus --tiles T4
  tilecount count 6x10 --tiles pentominoes:1 --up-to-symmetry
  tilecount count 4x4 --tiles monomino,domino --by domino
  tilecount count 6x6 --tiles monomino,domino --weight monomino=0.1
  tilecount count 13x13 --tiles 2x2 --gaps --most 2x2
  tilecount count 12x12 --symbols 0,1 --apart 1    hard squares
  tilecount count 6x6 --symbols a,b,c --forbid aa,bb,cc
  tilecount count 10x10 --tiles rectangles --rule tatami
  tilecount count 14x14 --tiles tetrominoes --checkpoint run1    can be stopped and resumed
  tilecount count --clues leading --rows "0 3 1" --cols "0 2 3 0")";

constexpr const char* solve_examples = R"(Examples:
  tilecount solve 6x10 --tiles pentominoes:1
  tilecount solve 4x4 --tiles T4 --all -o four.svg
  tilecount solve cat.non --unique
  tilecount solve --clues runs --from-picture cat.txt -o cat.non
  tilecount solve 6x10 --tiles pentominoes:1 --make-unique --seed 2)";

constexpr const char* draw_examples = R"(Examples:
  tilecount draw cat.non -o cat.pdf
  tilecount draw 6x10 --tiles pentominoes:1 --make-unique --limit 6 -o challenges.pdf
  tilecount draw --from-picture cat.png --size 30 --palette 4 --make-unique -o cat.pdf)";

constexpr const char* sample_examples = R"(Examples:
  tilecount sample aztec:200 --seed 1 -o arctic.png
  tilecount sample 8x8 --tiles tetrominoes -n 1000 --json
  tilecount sample --clues sums --rows "2 1 1" --cols "1 2 1")";

constexpr const char* odds_examples = R"(Examples:
  tilecount odds 4x4 --exact
  tilecount odds aztec:30 -o odds.png
  tilecount odds --clues runs --rows 1/1 --cols 1/1)";

constexpr const char* sequence_examples = R"help(Examples:
  tilecount sequence NxN --tiles monomino,domino --range 0..20
  tilecount sequence 6xN --tiles tetrominoes --range 1..500 -o b.txt
  tilecount sequence NxK --range 1..12 --flat
  tilecount sequence "(2N+1)x(2N+1)" --block N+1,N+1 --range 0..10)help";

constexpr const char* recurrence_examples = R"(Examples:
  tilecount recurrence 4xN
  tilecount recurrence 4xN --tiles tetrominoes --json
  tilecount recurrence Nx6 --wrap cylinder --mod 1e9+7)";

constexpr const char* growth_examples = R"(Examples:
  tilecount growth 8xN --digits 20
  tilecount growth Nx10 --wrap cylinder --tiles monomino,domino --weight monomino=1/2 --json)";

constexpr const char* contest_examples = R"(Examples:
  echo '{"...", ".X.", "..."}' | tilecount contest domino-tiling      TopCoder DominoTiling
  echo 4 7 | tilecount contest counting-tilings                       CSES 2181
  echo 3 4  0 3 1  0 2 3 0 | tilecount contest filling-the-grid       Codeforces 1228B)";

/// Adds options to one command, under one heading of its help.
struct Section {
  CLI::App& command;
  std::string heading;

  void value(const std::string& name, const std::string& form, Argument& target,
             const std::string& help) const {
    command
        .add_option_function<std::string>(
            name, [&target](const std::string& text) { target = text; }, help)
        ->type_name(form)
        ->group(heading);
  }

  void flag(const std::string& name, bool& target, const std::string& help) const {
    command.add_flag(name, target, help)->group(heading);
  }

  void options(OptionGroup group, Request& request) const {
    for (const OptionEntry& entry : option_table()) {
      if (entry.group != group) continue;
      std::string name = fmt::format("--{}", entry.name);
      if (!entry.short_name.empty()) name = fmt::format("-{},{}", entry.short_name, name);
      const std::string form(entry.form);
      const std::string help(entry.help);
      if (const auto* text = std::get_if<0>(&entry.member)) value(name, form, request.**text, help);
      if (const auto* raised = std::get_if<2>(&entry.member)) flag(name, request.**raised, help);
      if (const auto* list = std::get_if<1>(&entry.member)) {
        command.add_option(name, request.**list, help)
            ->type_name(form)
            ->allow_extra_args(false)
            ->group(heading);
      }
    }
  }
};

void add_board_options(CLI::App& command, Request& request, const char* board) {
  const Section section{command, "Board and tiles"};
  section.value("board", "", request.board, board);
  section.options(OptionGroup::board, request);
  Section{command, "Local rules"}.options(OptionGroup::rules, request);
  Section{command, "Lines"}.options(OptionGroup::lines, request);
  Section{command, "Weights"}.options(OptionGroup::weights, request);
}

/// A command that takes a board with tiles, or a grid with clues.
CLI::App& add_problem_command(CLI::App& app, Invocation& request, const char* name,
                              const char* help, const char* examples) {
  CLI::App& command = *app.add_subcommand(name, help)->footer(examples);
  add_board_options(command, request,
                    "RxC, RxCxD, aztec:N, hexagon:A,B,C, triangle:N, staircase:N, pyramid:N, "
                    "the path of a picture or a nonogram, or - to read one");
  Section{command, "Clue grid"}.options(OptionGroup::clues, request);
  Section{command, "Answer"}.flag("--trace", request.trace, "Show the working of a small problem");
  return command;
}

void add_making_options(CLI::App& command, Request& request) {
  for (const OptionGroup group : {OptionGroup::limit, OptionGroup::making, OptionGroup::seed})
    Section{command, "Answer"}.options(group, request);
}

void add_run_options(CLI::App& command, Invocation& request) {
  const Section section{command, "Running"};
  section.options(OptionGroup::running, request);
  section.flag("-q,--quiet", request.quiet, "No progress line");
}

void add_answer_options(CLI::App& command, Invocation& request) {
  const std::string& name = command.get_name();
  const bool draws = name == "solve" || name == "sample" || name == "odds";
  const Section section{command, "Answer"};
  const bool counts = !draws && name != "growth";
  if (counts) section.options(OptionGroup::modulus, request);
  section.flag("--json", request.json, "Print JSON");
  section.value("-o,--output", "FILE", request.output,
                draws ? "Write there; .pdf, .svg and .png are pictures" : "Write the answer there");
  section.options(OptionGroup::explain, request);
  section.options(OptionGroup::method, request);
  if (counts) Section{command, "Running"}.options(OptionGroup::check, request);
  add_run_options(command, request);
}

}  // namespace

std::optional<Invocation> parse_command_line(int argc, const char* const* argv) {
  Invocation request;
  request.on_note = [](const std::string& note) { tell(note); };
  CLI::App app("Counts, exactly, the ways to tile or fill a grid.", "tilecount");
  app.set_version_flag("--version", fmt::format("tilecount {}", version()));
  app.require_subcommand(0, 1);
  app.footer(overview);

  CLI::App& count =
      add_problem_command(app, request, "count", "How many ways there are", count_examples);
  count.add_option("more", request.more_files, "More files, each counted on a line of its own")
      ->group("Board and tiles");
  Section{count, "Answer"}.options(OptionGroup::by, request);
  add_answer_options(count, request);
  Section{count, "Answer"}.options(OptionGroup::order, request);
  Section{count, "Running"}.options(OptionGroup::checkpoint, request);

  CLI::App& solve = add_problem_command(app, request, "solve",
                                        "One way or more, or why there is none", solve_examples);
  add_making_options(solve, request);
  Section{solve, "Answer"}.options(OptionGroup::solve, request);
  Section{solve, "Answer"}.options(OptionGroup::heights, request);
  add_answer_options(solve, request);

  CLI::App& sample = add_problem_command(
      app, request, "sample", "Ways drawn at random, uniformly or by weight", sample_examples);
  Section{sample, "Answer"}.options(OptionGroup::sample, request);
  Section{sample, "Answer"}.options(OptionGroup::seed, request);
  Section{sample, "Answer"}.options(OptionGroup::heights, request);
  add_answer_options(sample, request);

  CLI::App& odds = add_problem_command(
      app, request, "odds", "How likely each placement, or each filled cell, is", odds_examples);
  Section{odds, "Answer"}.options(OptionGroup::odds, request);
  add_answer_options(odds, request);

  CLI::App& draw = add_problem_command(
      app, request, "draw", "A puzzle without its answer, ready to print", draw_examples);
  add_making_options(draw, request);
  Section{draw, "Answer"}.value("-o,--output", "FILE", request.output,
                                "A .pdf, .svg or .png; or a nonogram's .non, .xml, .g or .pattern");
  add_run_options(draw, request);

  CLI::App& sequence = *app.add_subcommand("sequence", "The counts of a family, as an OEIS b-file");
  sequence.footer(sequence_examples);
  add_board_options(sequence, request,
                    "A board with N in it: NxN, 6xN, 5x2N, 2x2xN or aztec:N; NxK is a table");
  Section{sequence, "Answer"}.options(OptionGroup::range, request);
  add_answer_options(sequence, request);
  Section{sequence, "Answer"}.options(OptionGroup::by, request);
  Section{sequence, "Running"}.options(OptionGroup::checkpoint, request);

  CLI::App& recurrence =
      *app.add_subcommand("recurrence", "The linear recurrence and generating function of a strip");
  recurrence.footer(recurrence_examples);
  add_board_options(recurrence, request, "A board in which one side grows: 6xN, 5x2N or 2x2xN");
  Section{recurrence, "Answer"}.options(OptionGroup::from, request);
  add_answer_options(recurrence, request);

  CLI::App& growth =
      *app.add_subcommand("growth", "The free energy of a strip: lim ln a(N) / cells(N)");
  growth.footer(growth_examples);
  add_board_options(growth, request, "A board in which one side grows: 6xN, 5x2N or 2x2xN");
  Section{growth, "Answer"}.options(OptionGroup::digits, request);
  add_answer_options(growth, request);

  CLI::App& contest =
      *app.add_subcommand("contest", "Answer a contest's own input, on standard input");
  contest.footer(contest_examples);
  contest
      .add_option("name", request.contest, "domino-tiling, counting-tilings or filling-the-grid")
      ->required();
  Section{contest, "Running"}.options(OptionGroup::check, request);
  add_run_options(contest, request);

  CLI::App& serve =
      *app.add_subcommand("serve", "Open a page on this machine, to draw problems on");
  serve.footer("The limits hold for each job; the defaults here are 2G and 10m.");
  Section{serve, "Page"}.value("--port", "P", request.port, "Default: any free one");
  Section{serve, "Page"}.flag("--no-browser", request.no_browser, "Only print the address");
  Section{serve, "Running"}.options(OptionGroup::running, request);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& success) {
    std::ostringstream help;
    app.exit(success, help);
    print(help.str());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) {
      bad_input("{}; see tilecount {} --help", error.what(), app.get_subcommands()[0]->get_name());
    }
  }
  if (app.get_subcommands().empty()) {
    bad_input("{}start with a command, as in 'tilecount count 8x8'; see tilecount --help",
              argc > 1 ? fmt::format("'{}' is no command; ", argv[1]) : "");
  }
  request.command = app.get_subcommands()[0]->get_name();
  request.json = request.json || request.output.value_or("").ends_with(".json");
  if (request.json && request.data)
    bad_input("--data is one line of text; --flat gives the same in JSON");
  return request;
}

}  // namespace tilecount::app
