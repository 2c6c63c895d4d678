// Steve Simpson's format, with the additions of pbnsolve and nonogram-db.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/nonogram/clue_lines.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace nonogram {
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
bool is_row_of_goal(const std::string& text) {
  return uncommented(text).find_first_not_of("01\" " + text.substr(0, 1)) == std::string::npos;
}

std::map<std::string, Entry> entries_of(const ClueLines& lines) {
  std::map<std::string, Entry> entries;
  std::string key;
  const auto takes_lines = [&] {
    return key == "rows" || key == "columns" || key == "goal" || key == "saved";
  };
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const std::string text = lines.at(line);
    if (text.starts_with("===="))
      lines.text.fail(line, 0, "a second puzzle starts here; keep one in each file");
    if (text.starts_with('#')) continue;
    if (text.empty() || std::isalpha(static_cast<unsigned char>(text[0])) == 0 ||
        (key == "goal" && is_row_of_goal(text))) {
      if (takes_lines()) entries.at(key).lines.push_back(line);
      if (takes_lines() || text.empty() || !is_digit(static_cast<unsigned char>(text[0]))) continue;
      lines.text.fail(line, 0, "these numbers follow neither 'rows' nor 'columns'");
    }
    const std::size_t end = std::min(text.find_first_of(" :=,;#\""), text.size());
    key = lower_case(text.substr(0, end));
    const std::size_t start = std::min(text.find_first_not_of(" :=,;", end), text.size());
    const bool is_new = entries.insert_or_assign(key, Entry{line, text.substr(start)}).second;
    if (!is_new && (key == "rows" || key == "columns" || key == "width" || key == "height")) {
      lines.text.fail(line, 0,
                      fmt::format("'{}' comes a second time; keep one puzzle in each file", key));
    }
  }
  return entries;
}

Filling goal_of(const ClueLines& lines, const Entry& goal, std::size_t rows, std::size_t columns) {
  std::string marks = unquoted(goal.value);
  if (marks == goal.value) marks = uncommented(marks);
  for (const std::size_t line : goal.lines) marks += uncommented(lines.at(line));
  std::erase_if(marks, [](char mark) { return mark == '"' || mark == '\'' || mark == ' '; });
  std::set<char> colours(marks.begin(), marks.end());
  colours.erase('0');
  if (std::ranges::any_of(colours, [](unsigned char mark) { return std::isalnum(mark) == 0; })) {
    lines.text.fail(goal.line, 0, "write the goal with 0 for an empty cell and 1 for a filled one");
  }
  if (colours.size() > 1) refuse_colour(lines.text.source());
  if (marks.size() != rows * columns)
    lines.text.fail(goal.line, 0, "the goal does not have one character for each cell");
  Filling picture(rows);
  for (std::size_t i = 0; i < marks.size(); ++i)
    picture[i / columns] += marks[i] == '0' ? '.' : '#';
  return picture;
}

}  // namespace

FillingProblem read_non(const Text& text) {
  ClueLines lines(text);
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
  FillingProblem problem;
  if (entries.contains("goal") && height && width && !entries.contains("rows") &&
      !entries.contains("columns")) {
    problem.clues = clues_of(goal_of(lines, entries.at("goal"), *height, *width), ClueType::runs);
  } else {
    std::vector<Clue> rows = block_of("rows", height);
    std::vector<Clue> columns = block_of("columns", width);
    problem.clues = RunClues{std::move(rows), std::move(columns)};
  }
  if (entries.contains("title")) problem.title = unquoted(entries.at("title").value);
  return problem;
}

}  // namespace nonogram

std::string to_non(const RunClues& clues, std::string_view title) {
  std::string text;
  for (const char mark : printable(title)) {
    text += mark == '&' ? "&amp;" : mark == '"' ? "&quot;" : std::string(1, mark);
  }
  if (!text.empty()) text = fmt::format("title \"{}\"\n", text);
  text += fmt::format("width {}\nheight {}\n", clues.columns.size(), clues.rows.size());
  for (const auto* lines : {&clues.rows, &clues.columns}) {
    text += lines == &clues.rows ? "\nrows\n" : "\ncolumns\n";
    for (const nonogram::Clue& clue : *lines)
      text += clue.empty() ? "0\n" : fmt::format("{}\n", fmt::join(clue, ","));
  }
  return text;
}

}  // namespace tilecount
