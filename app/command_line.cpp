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

const char* heading_of(OptionGroup group) {
  using enum OptionGroup;
  if (group == board) return "Board and tiles";
  if (group == rules) return "Local rules";
  if (group == lines) return "Lines";
  if (group == weights) return "Weights";
  if (group == clues) return "Clue grid";
  return group == check || group == running || group == checkpoint ? "Running" : "Answer";
}

CLI::App& add_command(CLI::App& app, Request& request, const char* name, const char* help,
                      const char* footer) {
  CLI::App& command = *app.add_subcommand(name, help)->footer(footer);
  for (const OptionGroup group : groups_of(name))
    Section{command, heading_of(group)}.options(group, request);
  return command;
}

void add_quiet(CLI::App& command, Invocation& request) {
  Section{command, "Running"}.flag("-q,--quiet", request.quiet, "No progress line");
}

/// A command that answers a question on a board.
struct Question {
  const char* name;
  const char* help;
  const char* examples;
  const char* board_help;
  const char* output_help;
};

void add_question(CLI::App& app, Invocation& request, const Question& question) {
  CLI::App& command = add_command(app, request, question.name, question.help, question.examples);
  Section{command, "Board and tiles"}.value("board", "", request.board, question.board_help);
  const Section answer{command, "Answer"};
  if (std::ranges::count(groups_of(question.name), OptionGroup::clues) != 0)
    answer.flag("--trace", request.trace, "Show the working of a small problem");
  if (command.get_name() != "draw") answer.flag("--json", request.json, "Print JSON");
  answer.value("-o,--output", "FILE", request.output, question.output_help);
  add_quiet(command, request);
}

void add_questions(CLI::App& app, Invocation& request) {
  const char* one_board =
      "RxC, RxCxD, aztec:N, hexagon:A,B,C, triangle:N, staircase:N, pyramid:N, "
      "the path of a picture or a nonogram, or - to read one";
  const char* family = "A board with N in it: NxN, 6xN, 5x2N, 2x2xN or aztec:N; NxK is a table";
  const char* strip = "A board in which one side grows: 6xN, 5x2N or 2x2xN";
  const char* text = "Write the answer there";
  const char* picture = "Write there; .pdf, .svg and .png are pictures";
  const char* puzzle = "A .pdf, .svg or .png; or a nonogram's .non, .xml, .g or .pattern";
  const std::vector<Question> questions{
      {"count", "How many ways there are", count_examples, one_board, text},
      {"solve", "One way or more, or why there is none", solve_examples, one_board, picture},
      {"sample", "Ways drawn at random, uniformly or by weight", sample_examples, one_board,
       picture},
      {"odds", "How likely each placement, or each filled cell, is", odds_examples, one_board,
       picture},
      {"draw", "A puzzle without its answer, ready to print", draw_examples, one_board, puzzle},
      {"sequence", "The counts of a family, as an OEIS b-file", sequence_examples, family, text},
      {"recurrence", "The linear recurrence and generating function of a strip",
       recurrence_examples, strip, text},
      {"growth", "The free energy of a strip: lim ln a(N) / cells(N)", growth_examples, strip,
       text}};
  for (const Question& question : questions) add_question(app, request, question);
  app.get_subcommand("count")
      ->add_option("more", request.more_files, "More files, each counted on a line of its own")
      ->group("Board and tiles");
}

}  // namespace

std::optional<Invocation> parse_command_line(int argc, const char* const* argv) {
  Invocation request;
  request.on_note = [](const std::string& note) { tell(note); };
  CLI::App app("Counts, exactly, the ways to tile or fill a grid.", "tilecount");
  app.set_version_flag("--version", fmt::format("tilecount {}", version()));
  app.require_subcommand(0, 1);
  app.footer(overview);

  add_questions(app, request);

  CLI::App& contest = add_command(
      app, request, "contest", "Answer a contest's own input, on standard input", contest_examples);
  contest
      .add_option("name", request.contest, "domino-tiling, counting-tilings or filling-the-grid")
      ->required();
  add_quiet(contest, request);

  CLI::App& serve =
      add_command(app, request, "serve", "Open a page on this machine, to draw problems on",
                  "The limits hold for each job; the defaults here are 2G and 10m.");
  Section{serve, "Page"}.value("--port", "P", request.port, "Default: any free one");
  Section{serve, "Page"}.flag("--no-browser", request.no_browser, "Only print the address");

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
