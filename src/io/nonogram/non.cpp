// Steve Simpson's format, with the additions of pbnsolve and nonogram-db.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/nonogram/clue_lines.hpp"
#include "tilecount/parse.hpp"

namespace tilecount::nonogram {
namespace {

/// A line that starts with a word, and the lines that follow it.
struct Entry {
  std::size_t line;
  std::string value;
  std::vector<std::size_t> lines = {};
};

std::string unquoted(std::string text) {
  if (text.starts_with('"') || text.starts_with('\'')) {
    const std::size_t end = text.rfind(text.front());
    const std::string_view after = trimmed(std::string_view(text).substr(end + 1));
    if (end > 0 && (after.empty() || after.starts_with('#'))) text = text.substr(1, end - 1);
  }
  for (const auto& [escape, mark] : {std::pair{"\\\"", "\""},
                                     {"&quot;", "\""},
                                     {"&lt;", "<"},
                                     {"&gt;", ">"},
                                     {"&copy;", "©"},
                                     {"&amp;", "&"}}) {
    const std::string_view sought = escape;
    for (std::size_t at = text.find(sought); at != std::string::npos;
         at = text.find(sought, at + 1)) {
      text.replace(at, sought.size(), mark);
    }
  }
  return text;
}

std::string uncommented(const std::string& text) {
  return std::string(trimmed(std::string_view(text).substr(0, text.find('#'))));
}

// Like a key, a row of a goal may start with a letter, which is then its colour.
bool is_row_of_goal(const std::string& text, const Inks& inks) {
  return std::ranges::all_of(uncommented(text), [&](char mark) {
    return mark == text[0] || has(U"01\" ", static_cast<char32_t>(mark)) ||
           inks.is_declared({mark});
  });
}

// Like "a #ff0000".
void declare_colour(const std::string& value, Inks& inks) {
  const std::string name = value.substr(0, value.find_first_of(" #"));
  inks.declare(name, name,
               as_rgb(split(trimmed(std::string_view(value).substr(name.size())), ' ').front()));
}

std::map<std::string, Entry> entries_of(const ClueLines& lines) {
  std::map<std::string, Entry> entries;
  std::string key;
  const auto takes_lines = [&] {
    return key == "rows" || key == "columns" || key == "goal" || key == "saved" || key == "given";
  };
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const std::string text = lines.at(line);
    if (text.starts_with("===="))
      lines.text.fail(line, 0, "a second puzzle starts here; keep one in each file");
    if (text.starts_with('#')) continue;
    if (text.empty() || std::isalpha(static_cast<unsigned char>(text[0])) == 0 ||
        ((key == "goal" || key == "given") && is_row_of_goal(text, lines.inks))) {
      if (takes_lines()) entries.at(key).lines.push_back(line);
      if (takes_lines() || text.empty() || !is_digit(static_cast<unsigned char>(text[0]))) continue;
      lines.text.fail(line, 0, "these numbers follow neither 'rows' nor 'columns'");
    }
    const std::size_t end = std::min(text.find_first_of(" :=,;#\""), text.size());
    key = lower_case(text.substr(0, end));
    const std::size_t start = std::min(text.find_first_not_of(" :=,;", end), text.size());
    if (key == "color" || key == "colour") declare_colour(text.substr(start), lines.inks);
    const bool is_new = entries.insert_or_assign(key, Entry{line, text.substr(start)}).second;
    if (!is_new && (key == "rows" || key == "columns" || key == "width" || key == "height")) {
      lines.text.fail(line, 0,
                      fmt::format("'{}' comes a second time; keep one puzzle in each file", key));
    }
  }
  return entries;
}

// The cells of a goal, or the given ones. All come in one string, which may have line breaks.
Filling grid_of(const ClueLines& lines, const Entry& entry, std::string_view name, std::size_t rows,
                std::size_t columns) {
  std::string marks = unquoted(entry.value);
  if (marks == entry.value) marks = uncommented(marks);
  for (const std::size_t line : entry.lines) marks += uncommented(lines.at(line));
  std::erase_if(marks, [](char mark) { return mark == '"' || mark == '\'' || mark == ' '; });
  const auto is_known = [&](unsigned char mark) {
    return std::isalnum(mark) != 0 || (mark == '?' && name != "goal");
  };
  if (!std::ranges::all_of(marks, is_known))
    lines.text.fail(
        entry.line, 0,
        fmt::format("write the {} with 0 for an empty cell and 1 for a filled one", name));
  if (marks.size() != rows * columns)
    lines.text.fail(entry.line, 0,
                    fmt::format("the {} does not have one character for each cell", name));
  Filling grid(rows);
  for (std::size_t i = 0; i < marks.size(); ++i)
    grid[i / columns] += marks[i] == '0' ? '.' : marks[i] == '1' ? '#' : marks[i];
  return grid;
}

Inks::Cells inked(const Filling& goal, Inks& inks) {
  Inks::Cells cells(goal.size());
  for (std::size_t row = 0; row < goal.size(); ++row) {
    for (const char mark : goal[row])
      cells[row].push_back(
          mark == '.' ? std::nullopt
                      : std::optional(inks.index_of(mark == '#' ? "" : std::string{mark})));
  }
  return cells;
}

}  // namespace

AnyNonogram read_non(ClueLines& lines) {
  const Text& text = lines.text;
  const std::map<std::string, Entry> entries = entries_of(lines);
  const auto size_of = [&](const std::string& side, const std::string& block) {
    std::optional<std::size_t> size;
    for (const auto entry : {entries.find(side), entries.find(block)}) {
      if (entry == entries.end()) continue;
      const std::string number = uncommented(entry->second.value);
      if (number.empty() && entry->first == block) continue;
      const std::size_t value = lines.side(entry->second.line, unquoted(number));
      if (value != size.value_or(value))
        text.fail(entry->second.line, 0, "this number differs from the " + side);
      size = value;
    }
    return size;
  };
  const std::optional<std::size_t> height = size_of("height", "rows");
  const std::optional<std::size_t> width = size_of("width", "columns");
  const auto block_of = [&](const std::string& key, std::optional<std::size_t> size) {
    const auto entry = entries.find(key);
    if (entry == entries.end())
      text.fail(0, 0, fmt::format("there is no line '{}' with clues below it", key));
    return lines.block(entry->second.lines, size, key.substr(0, key.size() - 1),
                       entry->second.line);
  };
  const bool has_only_goal = entries.contains("goal") && height && width &&
                             !entries.contains("rows") && !entries.contains("columns");
  auto [rows, columns] =
      has_only_goal ? Inks::clues_of(inked(
                          grid_of(lines, entries.at("goal"), "goal", *height, *width), lines.inks))
                    : std::array{block_of("rows", height), block_of("columns", width)};
  const auto value_of = [&](const std::string& key) {
    return entries.contains(key) ? unquoted(entries.at(key).value) : "";
  };
  lines.inks.background = as_rgb(value_of("background")).value_or(lines.inks.background);
  Filling given;
  if (entries.contains("given"))
    given = grid_of(lines, entries.at("given"), "given grid", rows.size(), columns.size());
  return lines.inks.puzzle(std::move(rows), std::move(columns), value_of("title"),
                           std::move(given));
}

}  // namespace tilecount::nonogram
