// The format of webpbn.com. pugixml skips a document type, and never loads or expands one.

#include <pugixml.hpp>

#include <algorithm>
#include <map>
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

// Comments and CDATA sections cut an element's text into several nodes.
std::string text_of(const Node& element) {
  std::string text;
  for (const Node& child : element.children()) text += child.value();
  return text;
}

std::vector<Clue> lines_of(const Node& clues, const Node& puzzle, Inks& inks,
                           const std::string& source) {
  std::vector<Clue> lines;
  for (const Node& line : children(clues, "line")) {
    lines.emplace_back();
    const auto elements = std::count_if(line.begin(), line.end(), [](const Node& child) {
      return child.type() == pugi::node_element;
    });
    if (std::ssize(children(line, "count")) != elements || !trimmed(text_of(line)).empty())
      bad_input("{}: a <line> must hold its runs in <count> elements", source);
    for (const Node& count : children(line, "count")) {
      const std::uint64_t run = parse_number(text_of(count), source + ": <count>");
      if (run == 0) continue;
      lines.back().push_back(
          {run,
           inks.index_of(attribute(count, "color", attribute(puzzle, "defaultcolor", "black")))});
    }
  }
  return lines;
}

/// The characters of an image that stand for colours.
struct Palette {
  std::u32string background;
  std::map<char32_t, std::string> names;
};

Palette palette_of(const Node& puzzle, Inks& inks, const std::string& source) {
  std::map<std::string, std::string> marks{{"white", "."}, {"black", "X"}};
  const std::string background = attribute(puzzle, "backgroundcolor", "white");
  inks.declare("black", "X", 0);
  for (const Node& colour : children(puzzle, "color")) {
    const std::string name = attribute(colour, "name", "");
    marks[name] = attribute(colour, "char", marks[name]);
    const std::optional<std::uint32_t> rgb = as_rgb(text_of(colour));
    inks.declare(name, marks[name], rgb ? rgb : as_rgb(name));
    if (name == background) inks.background = rgb.value_or(inks.background);
  }
  const auto decoded = [&](const std::string& mark) {
    return std::u32string(Text(mark, source).lines().front());
  };
  Palette palette{decoded(marks[background].empty() ? "." : marks[background]), {}};
  for (const auto& [name, mark] : marks) {
    for (const char32_t character : decoded(mark)) palette.names[character] = name;
  }
  return palette;
}

// Each row stands between bars of its own.
std::vector<std::u32string> rows_in(const std::string& image, std::u32string_view barred,
                                    const std::string& source) {
  const Text text(image, source + ": <image>");
  std::vector<std::u32string> rows;
  bool is_in_row = false;
  bool is_sound = true;
  for (const std::u32string_view line : text.lines()) {
    for (const char32_t mark : line) {
      if (mark == U'|') {
        is_in_row = !is_in_row;
        if (is_in_row) rows.emplace_back();
      } else if (is_in_row) {
        rows.back() += mark;
      }
      is_sound = is_sound && (is_in_row ? !has(barred, mark) : mark == U'|' || is_blank(mark));
    }
  }
  if (!is_sound || is_in_row || rows.empty() || rows.front().empty()) {
    bad_input("{}: each row of the goal must stand between two bars of its own, with no open cell",
              source);
  }
  return rows;
}

Inks::Cells picture_in(const std::string& image, const Palette& palette, Inks& inks,
                       const std::string& source) {
  Inks::Cells picture;
  std::set<char32_t> used;
  std::set<std::u32string> layouts;  // of the rows, with all cells alike
  for (std::u32string row : rows_in(image, U"?[", source)) {
    picture.emplace_back();
    for (char32_t& mark : row) {
      const auto name = palette.names.find(mark);
      if (is_blank(mark) && name == palette.names.end()) continue;
      picture.back().emplace_back();
      if (!has(palette.background, mark)) {
        picture.back().back() = inks.index_of(name != palette.names.end() ? name->second : "black");
        used.insert(mark);
      }
      mark = U'#';
    }
    layouts.insert(std::move(row));
  }
  const auto is_full = [](const auto& row) {
    return std::ranges::find(row, std::optional<std::uint32_t>()) == row.end();
  };
  if (layouts.size() > 1 && std::ranges::all_of(picture, is_full) &&
      std::ranges::any_of(layouts, [](const auto& layout) { return has(layout, U' '); })) {
    bad_input("{}: the blanks in the goal may be empty cells, but no <color> has that char",
              source);
  }
  const auto stray =
      std::ranges::find_if(used, [&](char32_t c) { return !palette.names.contains(c); });
  if (used.size() > 1 && stray != used.end()) {
    bad_input("{}: the goal has {}, but no <color> has that char", source, quoted(*stray));
  }
  return picture;
}

Inks::Cells goal_of(const Node& puzzle, const Palette& palette, Inks& inks,
                    const std::string& source) {
  for (const Node& solution : children(puzzle, "solution")) {
    const std::vector<Node> images = children(solution, "image");
    if (attribute(solution, "type", "goal") != "goal" || images.empty()) continue;
    return picture_in(text_of(images.front()), palette, inks, source);
  }
  bad_input("{}: the puzzle has neither clues for both rows and columns, nor a goal", source);
}

Filling given_in(const Node& puzzle, const Palette& palette, const std::string& source) {
  Filling given;
  for (const Node& solution : children(puzzle, "solution")) {
    const std::vector<Node> images = children(solution, "image");
    if (attribute(solution, "type", "") != "saved" || attribute(solution, "id", "") != "given" ||
        images.empty())
      continue;
    for (std::u32string row : rows_in(text_of(images.front()), U"[", source)) {
      std::ranges::replace_if(
          row, [&](char32_t mark) { return has(palette.background, mark); }, U'.');
      given.push_back(to_utf8(row));
    }
  }
  return given;
}

}  // namespace

AnyNonogram read_xml(std::string_view bytes, const std::string& source) {
  refuse_foreign_file(bytes, source);
  pugi::xml_document document;
  if (const auto result = document.load_buffer(bytes.data(), bytes.size(),
                                               pugi::parse_default | pugi::parse_ws_pcdata);
      !result) {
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

  Inks inks(source);
  const Palette palette = palette_of(puzzle, inks, source);
  std::array<std::vector<Clue>, 2> clues;
  for (const Node& block : children(puzzle, "clues")) {
    const std::string type = lower_case(attribute(block, "type", ""));
    std::vector<Clue>& lines = clues[type == "rows" ? 0 : 1];
    if ((type != "rows" && type != "columns") || !lines.empty()) {
      bad_input("{}: there must be one <clues> of type \"rows\", and one of type \"columns\"",
                source);
    }
    lines = lines_of(block, puzzle, inks, source);
  }
  if (clues[0].empty() || clues[1].empty()) {
    const auto written =
        std::exchange(clues, Inks::clues_of(goal_of(puzzle, palette, inks, source)));
    if ((!written[0].empty() && written[0] != clues[0]) ||
        (!written[1].empty() && written[1] != clues[1]))
      bad_input("{}: half the clues are missing, and the goal goes against the other half", source);
  }
  if (inks.is_one_of_several(attribute(puzzle, "backgroundcolor", "white")))
    bad_input("{}: a run has the colour of the background; give each <count> its color", source);
  std::string title;
  for (const Node& each : children(puzzle, "title")) title = trimmed(text_of(each));
  return inks.puzzle(std::move(clues[0]), std::move(clues[1]), std::move(title),
                     given_in(puzzle, palette, source));
}

}  // namespace tilecount::nonogram
