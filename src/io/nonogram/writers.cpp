// Writes nonograms. Given cells are no part of the usual .non or .xml file, whose saved grids are
// only a player's guesses. So they go under a name of their own, which other programs pass over.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <pugixml.hpp>

#include <sstream>

#include "instance/clues.hpp"
#include "io/nonogram/inks.hpp"
#include "io/text.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace nonogram {
namespace {

bool is_black(const ColourNonogram& puzzle) { return marks_of(puzzle) == ".#"; }

std::string written(const Clue& clue, const ColourNonogram& puzzle, std::string_view separator) {
  std::vector<std::string> runs;
  runs.reserve(clue.size());
  for (const auto& [length, colour] : clue)
    runs.push_back(std::to_string(length) +
                   (is_black(puzzle) ? "" : std::string{puzzle.colours[colour].mark}));
  return fmt::format("{}", fmt::join(runs, separator));
}

std::string non_of(const ColourNonogram& puzzle) {
  std::string text;
  for (const char mark : printable(puzzle.title))
    text += mark == '&' ? "&amp;" : mark == '"' ? "&quot;" : std::string(1, mark);
  if (!text.empty()) text = fmt::format("title \"{}\"\n", text);
  for (const auto& [mark, rgb] : puzzle.colours)
    text += is_black(puzzle) ? "" : fmt::format("color {} #{:06x}\n", mark, rgb);
  if (puzzle.background != 0xFFFFFF) text += fmt::format("background #{:06x}\n", puzzle.background);
  text += fmt::format("width {}\nheight {}\n", puzzle.columns(), puzzle.rows());
  std::string given = fmt::format("{}", fmt::join(puzzle.given, ""));
  std::ranges::replace(given, '.', '0');
  std::ranges::replace(given, '#', '1');
  if (!given.empty()) text += fmt::format("given \"{}\"\n", given);
  for (const auto* lines : {&puzzle.row_clues, &puzzle.column_clues}) {
    text += lines == &puzzle.row_clues ? "\nrows\n" : "\ncolumns\n";
    for (const Clue& clue : *lines)
      text += (clue.empty() ? "0" : written(clue, puzzle, ",")) + '\n';
  }
  return text;
}

std::string g_of(const ColourNonogram& puzzle) {
  std::string text =
      puzzle.title.empty() ? "" : fmt::format("Title: {}\n", printable(puzzle.title));
  if (!is_black(puzzle)) {
    text += fmt::format("#d\n   0:.   #{:06x}\n", puzzle.background);
    for (const auto& [mark, rgb] : puzzle.colours)
      text += fmt::format("   {0}:{0}   #{1:06x}\n", mark, rgb);
  }
  for (const auto* lines : {&puzzle.row_clues, &puzzle.column_clues}) {
    text += lines == &puzzle.row_clues ? ": rows\n" : ": columns\n";
    for (const Clue& clue : *lines) text += written(clue, puzzle, " ") + '\n';
  }
  return text + ": end\n";
}

std::string xml_of(const ColourNonogram& puzzle) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("puzzleset").append_child("puzzle");
  const auto add = [](pugi::xml_node parent, const char* name, const std::string& text,
                      std::initializer_list<std::pair<const char*, std::string>> attributes = {}) {
    pugi::xml_node node = parent.append_child(name);
    for (const auto& [key, value] : attributes) node.append_attribute(key).set_value(value.c_str());
    if (!text.empty()) node.text().set(text.c_str());
    return node;
  };
  const auto name_of = [](char mark) {
    return mark == '#' ? "black" : fmt::format("colour-{}", mark);
  };
  root.append_attribute("type").set_value("grid");
  root.append_attribute("defaultcolor").set_value(name_of(puzzle.colours.front().mark).c_str());
  if (!puzzle.title.empty()) add(root, "title", printable(puzzle.title));
  add(root, "color", fmt::format("{:06x}", puzzle.background), {{"name", "white"}, {"char", "."}});
  for (const auto& [mark, rgb] : puzzle.colours)
    add(root, "color", fmt::format("{:06x}", mark == '#' ? 0 : rgb),
        {{"name", name_of(mark)}, {"char", {mark}}});
  for (const auto* lines : {&puzzle.column_clues, &puzzle.row_clues}) {
    const pugi::xml_node block =
        add(root, "clues", "", {{"type", lines == &puzzle.row_clues ? "rows" : "columns"}});
    for (const Clue& clue : *lines) {
      const pugi::xml_node line = add(block, "line", "");
      for (const auto& [length, colour] : clue)
        add(line, "count", std::to_string(length),
            {{"color", name_of(puzzle.colours[colour].mark)}});
    }
  }
  if (!puzzle.given.empty()) {
    add(add(root, "solution", "", {{"type", "saved"}, {"id", "given"}}), "image",
        fmt::format("\n|{}|\n", fmt::join(puzzle.given, "|\n|")));
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

// A letter skips so many open cells and sets the next; 'z' only skips.
std::string pattern_of(const ColourNonogram& puzzle) {
  if (!is_black(puzzle)) bad_input("a .pattern file cannot hold colours; write .non, .xml or .g");
  std::vector<std::string> clues;
  for (const auto* lines : {&puzzle.column_clues, &puzzle.row_clues}) {
    for (const Clue& clue : *lines) clues.push_back(written(clue, puzzle, "."));
  }
  std::string given;
  int skipped = 0;
  for (const char mark : fmt::format("{}", fmt::join(puzzle.given, ""))) {
    if (mark != '?')
      given += static_cast<char>((mark == '#' ? 'A' : 'a') + std::exchange(skipped, 0));
    if (mark == '?' && ++skipped == 25) given += static_cast<char>('a' + std::exchange(skipped, 0));
  }
  if (skipped > 0) given += static_cast<char>('a' + skipped);
  return fmt::format("{}x{}:{}{}{}\n", puzzle.columns(), puzzle.rows(), fmt::join(clues, "/"),
                     given.empty() ? "" : ",", given);
}

}  // namespace
}  // namespace nonogram

std::string to_file(const AnyNonogram& puzzle, std::string_view format) {
  const auto* plain = std::get_if<FillingProblem>(&puzzle);
  if (plain != nullptr && !std::holds_alternative<RunClues>(plain->clues))
    bad_input("only a nonogram can be written as a .{} file", format);
  const ColourNonogram any =
      plain != nullptr ? in_one_colour(*plain) : std::get<ColourNonogram>(puzzle);
  if (plain == nullptr) require_valid(any);
  require_fitting(any.given, any);
  if (format == "non") return nonogram::non_of(any);
  if (format == "xml") return nonogram::xml_of(any);
  if (format == "g") return nonogram::g_of(any);
  if (format == "pattern") return nonogram::pattern_of(any);
  bad_input("cannot write the format '{}'; use non, xml, g or pattern", format);
}

std::string to_non(const RunClues& clues, std::string_view title) {
  return to_file(FillingProblem{clues, {}, std::string(title)}, "non");
}

}  // namespace tilecount
