// The formats with nothing but sizes and clues: .nin, .mk, .cwd, Olsak's .g and Tatham's game ids.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/nonogram/clue_lines.hpp"
#include "io/numbers.hpp"

namespace tilecount::nonogram {
namespace {

using LineNumbers = std::vector<std::size_t>;

/// The first two numbers, on one line or two.
struct Heading {
  explicit Heading(const ClueLines& lines) {
    for (; sides.size() < 2 && end < lines.size(); ++end) {
      std::string text = lines.at(end);
      text.resize(std::min(text.find('#'), text.size()));
      std::ranges::replace_if(
          text, [](char mark) { return mark == ',' || mark == ';'; }, ' ');
      for (const std::string_view field : split(text, ' ')) {
        if (!field.empty()) sides.push_back(lines.side(end, field));
      }
    }
    if (sides.size() != 2)
      lines.text.fail(std::max<std::size_t>(end, 1) - 1, 0,
                      "the file must start with the grid's two sides");
  }

  std::vector<std::size_t> sides;
  std::size_t end = 0;
};

// Where every clue is written out, blank lines are mere spacing; else each has its place.
AnyNonogram read_in_a_row(ClueLines& lines, std::size_t begin, std::size_t rows,
                          std::size_t columns, std::size_t gap) {
  LineNumbers all = lines.between(begin, lines.size());
  const LineNumbers written = lines.not_blank(all);
  if (written.size() == rows + columns) {
    const bool has_gap = written.back() - written.front() >= written.size();
    if (gap > 0 && has_gap && written[rows] == written[rows - 1] + 1) {
      lines.text.fail(written[rows], 0,
                      fmt::format("the size says {} rows, so a blank line should come before this "
                                  "one; the height is the first number",
                                  rows));
    }
    all = written;
    gap = 0;
  }
  if (all.size() < rows + gap || (gap > 0 && !lines.at(all[rows]).empty())) {
    lines.text.fail(begin - 1, 0,
                    fmt::format("the size says {} rows and {} columns, but there are {} clues; "
                                "write 0 for an empty line",
                                rows, columns, written.size()));
  }
  std::vector<Clue> row_clues =
      lines.block({all.data(), all.data() + rows}, rows, "row", begin - 1);
  return lines.inks.puzzle(std::move(row_clues),
                           lines.block({all.data() + rows + gap, all.data() + all.size()}, columns,
                                       "column", begin - 1));
}

std::size_t next_starting_with(char mark, const ClueLines& lines, std::size_t line) {
  while (line < lines.size() && !lines.at(line).starts_with(mark)) ++line;
  return line;
}

// Letter k skips k cells and sets one, filled if it is a capital; 'z' only skips.
Filling pattern_givens(const Text& text, std::size_t line, std::string_view letters,
                       std::size_t rows, std::size_t columns) {
  Filling given(rows, std::string(columns, '?'));
  std::size_t at = 0;
  for (const char letter : letters) {
    const auto skipped = static_cast<std::size_t>((letter | 0x20) - 'a');
    at += skipped;
    if (skipped > 25 || at > rows * columns)
      text.fail(line, 0, "the letters after the comma do not fit the grid");
    if (skipped == 25) continue;
    if (at < rows * columns) given[at / columns][at % columns] = (letter & 0x20) != 0 ? '.' : '#';
    ++at;
  }
  return given;
}

// After "#d", each line is like "r:* #ff0000": a colour's suffix, its mark in a solution, its hue.
void read_declarations(ClueLines& lines, std::size_t end) {
  bool declares = false;
  for (std::size_t line = 0; line < end; ++line) {
    const std::string text = lines.at(line);
    if (lower_case(text).starts_with("#t")) refuse_triangles(lines.text.source());
    if (declares && text.find(':') == 1) {
      const std::string_view hue =
          split(trimmed(std::string_view(text).substr(std::min<std::size_t>(3, text.size()))), ' ')
              .front();
      if (hue.find_first_of("/\\") != hue.npos) refuse_triangles(lines.text.source());
      if (text[0] == '0') lines.inks.background = as_rgb(hue).value_or(lines.inks.background);
      if (text[0] != '0')
        lines.inks.declare(text[0] == '1' ? "" : text.substr(0, 1),
                           text.substr(text[0] == '1' ? 2 : 0, 1), as_rgb(hue));
    }
    declares = declares || lower_case(text).starts_with("#d");
  }
}

}  // namespace

AnyNonogram read_nin(ClueLines& lines) {
  const Heading heading(lines);
  return read_in_a_row(lines, heading.end, heading.sides[1], heading.sides[0], 0);
}

AnyNonogram read_cwd(ClueLines& lines) {
  const Heading heading(lines);
  return read_in_a_row(lines, heading.end, heading.sides[0], heading.sides[1], 1);
}

AnyNonogram read_mk(ClueLines& lines) {
  const Text& text = lines.text;
  const Heading heading(lines);
  std::size_t divider = heading.end;
  while (divider < lines.size() && lines.at(divider) != "#") ++divider;
  if (divider == lines.size()) divider = next_starting_with('#', lines, heading.end);
  if (divider == lines.size())
    text.fail(divider - 1, 0, "there is no line '#' between the rows and the columns");
  std::vector<Clue> rows =
      lines.block(lines.between(heading.end, divider), heading.sides[0], "row", heading.end - 1);
  return lines.inks.puzzle(std::move(rows), lines.block(lines.between(divider + 1, lines.size()),
                                                        heading.sides[1], "column", divider));
}

AnyNonogram read_g(ClueLines& lines) {
  const Text& text = lines.text;
  lines.hash_is_colour = true;
  std::array<std::size_t, 3> colons{};
  for (std::size_t i = 0; i < colons.size(); ++i) {
    colons[i] = next_starting_with(':', lines, i == 0 ? 0 : colons[i - 1] + 1);
    if (colons[i] < lines.size()) continue;
    text.fail(
        text.lines().size() - 1, 0,
        "a line that starts with ':' must come before the rows, before the columns and after them");
  }
  const auto says = [&](std::size_t i, std::string_view word) {
    return trimmed(lower_case(lines.at(colons[i])).substr(1)).starts_with(word);
  };
  if (says(0, "col") && says(1, "row"))
    text.fail(colons[0], 0, "the rows must come before the columns");
  read_declarations(lines, colons[0]);
  std::array<std::vector<Clue>, 2> blocks;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const LineNumbers block = lines.between(colons[i] + 1, colons[i + 1]);
    if (block.empty()) text.fail(colons[i], 0, "no clues follow this line");
    blocks[i] = lines.block(block, block.size(), "line", colons[i]);
  }
  return lines.inks.puzzle(std::move(blocks[0]), std::move(blocks[1]));
}

AnyNonogram read_pattern(ClueLines& lines) {
  const Text& text = lines.text;
  const LineNumbers written = lines.not_blank(lines.between(0, lines.size()));
  if (written.size() != 1)
    text.fail(written.empty() ? 0 : written[1], 0, "a game id is one line, like 2x2:1/1/1/1");
  const std::size_t line = written.front();
  const std::string id = lines.at(line);
  const std::size_t colon = id.find_first_of(":#");
  if (colon == std::string::npos)
    text.fail(line, 0, "a game id has a size and a colon first, like 2x2:1/1/1/1");
  if (id[colon] == '#')
    text.fail(line, colon,
              "this is a random seed, not a puzzle; copy the game id, which has a colon");
  const std::vector<std::string_view> sides = split(std::string_view(id).substr(0, colon), 'x');
  const std::size_t width = lines.side(line, sides.size() <= 2 ? sides.front() : "");
  const std::size_t height = lines.side(line, sides.back());
  const std::size_t comma = std::min(id.find(','), id.size());
  std::vector<Clue> clues;
  for (const std::string_view field :
       split(std::string_view(id).substr(colon + 1, comma - colon - 1), '/')) {
    Clue& clue = clues.emplace_back();
    if (field.empty() || field == "0") continue;
    for (const std::string_view number : split(field, '.')) {
      clue.push_back({as_number(number).value_or(0)});
      if (clue.back().length > 0) continue;
      text.fail(line, static_cast<std::size_t>(field.data() - id.data()),
                "write a clue as numbers from 1 up, joined by dots");
    }
  }
  if (clues.size() != width + height) {
    text.fail(line, colon,
              fmt::format("the size says {} columns and {} rows, but there are {} clues", width,
                          height, clues.size()));
  }
  return lines.inks.puzzle(
      {clues.data() + width, clues.data() + clues.size()}, {clues.data(), clues.data() + width}, {},
      comma < id.size() ? pattern_givens(text, line, id.substr(comma + 1), height, width)
                        : Filling());
}

}  // namespace tilecount::nonogram
