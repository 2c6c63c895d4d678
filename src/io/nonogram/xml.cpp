// The format of webpbn.com. pugixml skips a document type, and never loads or expands one.

#include <pugixml.hpp>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "io/foreign_file.hpp"
#include "io/nonogram/clue_lines.hpp"
#include "io/numbers.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount::nonogram {
namespace {

using Node = pugi::xml_node;

std::vector<Node> children(const Node& parent, std::string_view name) {
  std::vector<Node> found;
  for (const Node& child : parent.children()) {
    if (lower_case(child.name()) == name) found.push_back(child);
  }
  return found;
}

std::string attribute(const Node& node, std::string_view name, const std::string& otherwise) {
  for (const pugi::xml_attribute& each : node.attributes()) {
    if (lower_case(each.name()) == name) return each.value();
  }
  return otherwise;
}

std::vector<Clue> lines_of(const Node& clues, const Node& puzzle, std::set<std::string>& colours,
                           const std::string& source) {
  std::vector<Clue> lines;
  for (const Node& line : children(clues, "line")) {
    lines.emplace_back();
    if (std::ssize(children(line, "count")) != std::distance(line.begin(), line.end()))
      bad_input("{}: a <line> must hold its runs in <count> elements", source);
    for (const Node& count : children(line, "count")) {
      const std::uint64_t run = parse_number(count.text().get(), source + ": <count>");
      if (run == 0) continue;
      colours.insert(attribute(count, "color", attribute(puzzle, "defaultcolor", "black")));
      lines.back().push_back(run);
    }
  }
  return lines;
}

// Each row stands between bars of its own.
Filling picture_in(std::string_view image, const std::string& blank, const std::string& source) {
  Filling picture;
  std::set<char> inks;
  bool is_in_row = false;
  bool is_sound = true;
  for (const char mark : image) {
    is_in_row = is_in_row != (mark == '|');
    if (mark == '|' && is_in_row) picture.emplace_back();
    if (mark == '|') continue;
    is_sound = is_sound && (is_in_row ? mark != '?' && mark != '['
                                      : std::isspace(static_cast<unsigned char>(mark)) != 0);
    if (!is_in_row) continue;
    picture.back() += blank.starts_with(mark) ? '.' : '#';
    if (picture.back().back() == '#') inks.insert(mark);
  }
  if (!is_sound || is_in_row || picture.empty() || picture.front().empty()) {
    bad_input("{}: each row of the goal must stand between two bars of its own, with no open cell",
              source);
  }
  if (inks.size() > 1) refuse_colour(source);
  return picture;
}

Filling goal_of(const Node& puzzle, const std::string& source) {
  const std::string background = attribute(puzzle, "backgroundcolor", "white");
  std::string blank = background == "black" ? "X" : ".";
  for (const Node& colour : children(puzzle, "color")) {
    if (attribute(colour, "name", "") == background) blank = attribute(colour, "char", blank);
  }
  for (const Node& solution : children(puzzle, "solution")) {
    const std::vector<Node> images = children(solution, "image");
    if (attribute(solution, "type", "goal") != "goal" || images.empty()) continue;
    return picture_in(images.front().text().get(), blank, source);
  }
  bad_input("{}: the puzzle has neither clues for both rows and columns, nor a goal", source);
}

}  // namespace

FillingProblem read_xml(std::string_view bytes, const std::string& source) {
  refuse_foreign_file(bytes, source);
  pugi::xml_document document;
  if (const auto result = document.load_buffer(bytes.data(), bytes.size()); !result) {
    const std::string_view before = bytes.substr(0, static_cast<std::size_t>(result.offset));
    bad_input("{}: line {}: this is not well-formed XML: {}", source,
              std::ranges::count(before, '\n') + 1, result.description());
  }
  const std::vector<Node> sets = children(document, "puzzleset");
  const std::vector<Node> puzzles = children(sets.empty() ? document : sets.front(), "puzzle");
  if (puzzles.size() != 1)
    bad_input("{}: there are {} <puzzle> elements; keep one in each file", source, puzzles.size());
  const Node& puzzle = puzzles.front();
  if (lower_case(attribute(puzzle, "type", "grid")) != "grid") refuse_triangles(source);

  RunClues clues;
  std::set<std::string> colours;
  for (const Node& block : children(puzzle, "clues")) {
    const std::string type = lower_case(attribute(block, "type", ""));
    std::vector<Clue>& lines = type == "rows" ? clues.rows : clues.columns;
    if ((type != "rows" && type != "columns") || !lines.empty()) {
      bad_input("{}: there must be one <clues> of type \"rows\", and one of type \"columns\"",
                source);
    }
    lines = lines_of(block, puzzle, colours, source);
  }
  if (colours.size() > 1) refuse_colour(source);
  if (clues.rows.empty() || clues.columns.empty()) {
    const RunClues written =
        std::exchange(clues, std::get<RunClues>(clues_of(goal_of(puzzle, source), ClueType::runs)));
    if ((!written.rows.empty() && written.rows != clues.rows) ||
        (!written.columns.empty() && written.columns != clues.columns)) {
      bad_input("{}: half the clues are missing, and the goal goes against the other half", source);
    }
  }
  FillingProblem problem{std::move(clues)};
  for (const Node& title : children(puzzle, "title")) problem.title = trimmed(title.text().get());
  return problem;
}

}  // namespace tilecount::nonogram
